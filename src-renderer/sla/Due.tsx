import './sla.css';
import type { ReactNode } from 'react';
import type { Incident } from '../../src-shared/incidents/incident.ts';
import { formatMinutes } from '../../src-shared/sla/durations.ts';
import { HOUR, MINUTE } from '../../src-shared/time/clock.ts';
import { exactTime, useClock } from '../shell/Time.tsx';

type Timed = Pick<Incident, 'due_at'> &
  Partial<Pick<Incident, 'due_for' | 'waiting_until' | 'breached'>>;

const CLOCK_NAMES = { acknowledge: 'Acknowledgement', resolve: 'Resolution' } as const;

const lengthOf = (time: number): string => formatMinutes(Math.max(1, Math.ceil(time / MINUTE)), 2);

export function dueText({ due_at, waiting_until, breached }: Timed, now: number): string {
  if (waiting_until) return `waiting ${lengthOf(Date.parse(waiting_until) - now)}`;
  if (!due_at) return breached ? 'breached' : '';
  const left = Date.parse(due_at) - now;
  return left > 0 ? `due in ${lengthOf(left)}` : `${lengthOf(-left)} overdue`;
}

function toneOf({ due_at, breached }: Timed, now: number): string {
  const left = due_at ? Date.parse(due_at) - now : Infinity;
  if (left <= 0 || breached) return 'danger';
  return left <= HOUR ? 'sla-soon' : 'muted';
}

/** How an incident stands against its SLA. `inFull` names the clock, and an earlier breach. */
export function Due({ incident, inFull }: { incident: Timed; inFull?: true }): ReactNode {
  const text = useClock((now) => dueText(incident, now));
  const tone = useClock((now) => toneOf(incident, now));
  const { due_at, due_for, waiting_until, breached } = incident;
  if (!text) return null;
  const at = waiting_until ?? due_at;
  const wasBreached = breached && at && !text.endsWith('overdue');
  const clock = due_for && !waiting_until ? CLOCK_NAMES[due_for] : 'SLA';
  const exact = at
    ? `${waiting_until ? 'Until' : `${clock} due`} ${exactTime(at)}`
    : 'A deadline was missed';
  return (
    <span
      className={`figure ${tone}`}
      title={wasBreached ? `${exact}. An earlier deadline was missed` : exact}
    >
      {inFull
        ? `${waiting_until ? 'Clock stopped,' : clock} ${text}${wasBreached ? ' · breached earlier' : ''}`
        : text}
    </span>
  );
}
