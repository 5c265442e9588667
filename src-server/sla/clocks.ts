import { z } from 'zod';
import { STATUSES, whyFrozen } from '../../src-shared/incidents/lifecycle.ts';
import { SlaClock } from '../../src-shared/sla/policy.ts';
import { MINUTE } from '../../src-shared/time/clock.ts';
import { flag, readJson, type Row } from '../storage/rows.ts';
import { ALL_HOURS, type Calendar } from './calendar.ts';
import type { Terms } from './terms.ts';

type Incident = Row<'incidents'>;

/** The bits of `alarms_rung`. Each rings once, until the incident is reopened. */
const ALARM_BITS = { acknowledge: 1, resolve: 2, 'unacknowledged-p0': 4 } as const;
export type Alarm = keyof typeof ALARM_BITS;

/** The last has no end while it lasts. */
const Pauses = z.array(z.tuple([z.number(), z.number().nullable()]));
const pausesOf = ({ clock_pauses }: Incident): z.output<typeof Pauses> =>
  clock_pauses === '[]' ? [] : readJson(Pauses, clock_pauses);

const isPaused = (incident: Incident): boolean =>
  incident.waiting_until !== null || incident.archived === 1 || incident.merged_into !== null;

function deadline(incident: Incident, minutes: number, calendar: Calendar): number {
  const from = incident.clock_from ?? incident.created_at;
  let allowed = minutes * MINUTE;
  let due = calendar.add(from, allowed);
  for (const [start, end] of pausesOf(incident)) {
    if (end === null || start >= due) break;
    allowed += calendar.between(start, end);
    due = calendar.add(from, allowed);
  }
  return due;
}

/** When each alarm that applies to the incident as it stands goes off, or went off. */
function alarmsOf(incident: Incident, { policy, business }: Terms): Map<Alarm, number> {
  const alarms = new Map<Alarm, number>();
  if (!policy || incident.closed_at !== null || isPaused(incident)) return alarms;
  const { acknowledge, resolve, business_hours } = policy.targets[`P${incident.priority}`];
  const calendar = business_hours ? business : ALL_HOURS;
  if (incident.acknowledged_at === null && STATUSES[incident.status].group === 'open') {
    if (acknowledge) alarms.set('acknowledge', deadline(incident, acknowledge, calendar));
    if (incident.priority === 0 && policy.p0_unacknowledged) {
      alarms.set('unacknowledged-p0', deadline(incident, policy.p0_unacknowledged, ALL_HOURS));
    }
  }
  if (resolve) alarms.set('resolve', deadline(incident, resolve, calendar));
  return alarms;
}

const hasRung = (incident: Incident, alarm: Alarm): boolean =>
  (incident.alarms_rung & ALARM_BITS[alarm]) !== 0;

/** The alarms whose time has come, and that have not rung. */
export const overdueAlarms = (incident: Incident, terms: Terms, now: number): Alarm[] =>
  [...alarmsOf(incident, terms)]
    .filter(([alarm, at]) => at <= now && !hasRung(incident, alarm))
    .map(([alarm]) => alarm);

export function ring(incident: Incident, alarms: Alarm[]): void {
  for (const alarm of alarms) incident.alarms_rung |= ALARM_BITS[alarm];
  incident.breached = flag(hasRung(incident, 'acknowledge') || hasRung(incident, 'resolve'));
  if (incident.breached) incident.timed = 1;
}

export function setDeadlines(incident: Incident, terms: Terms): void {
  const alarms = alarmsOf(incident, terms);
  const ahead = [...alarms].filter(([alarm]) => !hasRung(incident, alarm)).map(([, at]) => at);
  incident.due_for = SlaClock.options.find((clock) => alarms.has(clock)) ?? null;
  incident.due_at = incident.due_for && (alarms.get(incident.due_for) ?? null);
  if (incident.due_for) incident.timed = 1;
  const next = incident.waiting_until ?? (ahead.length > 0 ? Math.min(...ahead) : null);
  incident.wake_at = whyFrozen(incident) ? null : next;
}

/** Makes the clocks of `after` follow what has just changed. An undo does not start them afresh. */
export function followClocks(
  before: Incident,
  after: Incident,
  terms: Terms,
  now: number,
  isUndo = false,
): void {
  if (before.closed_at !== null && after.closed_at === null && !isUndo) {
    const fresh = { acknowledged_at: null, clock_pauses: '[]', alarms_rung: 0, breached: 0 };
    Object.assign(after, fresh, { clock_from: now, timed: 0 });
  }
  if (after.status !== before.status && STATUSES[after.status].group !== 'open') {
    after.acknowledged_at ??= now;
  }
  if (isPaused(before) !== isPaused(after)) {
    const pauses = pausesOf(after);
    // A wait ended when it was due, even if the server was asleep then.
    const end = Math.min(now, before.archived ? now : (before.waiting_until ?? now));
    after.clock_pauses = JSON.stringify(
      isPaused(after) ? [...pauses, [now, null]] : pauses.map(([from, to]) => [from, to ?? end]),
    );
  }
  // A clock that is stopped late was missed, whether or not anything had noticed.
  const late = overdueAlarms(before, terms, now);
  const still = late.length > 0 ? overdueAlarms(after, terms, now) : [];
  const stopped = late.filter((alarm) => alarm !== 'unacknowledged-p0' && !still.includes(alarm));
  ring(after, stopped);
  setDeadlines(after, terms);
}
