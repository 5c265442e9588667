import type { Executive, Performance } from '../../src-shared/dashboards/executive.ts';
import { MINUTE } from '../../src-shared/time/clock.ts';
import { findStoredTerms } from '../sla/terms.ts';
import { figuresOf, OPEN, type Reader, sumOf, totalOf } from './figures.ts';
import { readAssignees } from './groups.ts';
import type { Open, Work } from './tallies.ts';
import { clauseOf, type Timeline } from './timeline.ts';

const meanMinutes = (time: number, count: number): number | null =>
  count > 0 ? time / count / MINUTE : null;

/** An incident counts for whoever it is assigned to now. */
export async function readPerformance(
  reader: Reader,
  timeline: Timeline,
  tallies: { open: Open[]; work: Work[] },
): Promise<Pick<Executive, 'team' | 'analysts'>> {
  const people = [...new Set([...tallies.open, ...tallies.work].map((it) => it.assignee_id))];
  const [personOf, { policy }] = await Promise.all([
    readAssignees(reader, people),
    findStoredTerms(reader.sql, reader.orgId),
  ]);
  const hasSla = policy !== null || tallies.work.some(({ timed }) => timed > 0);

  function performanceOf(id?: string | null): Performance {
    const { label: name, clause } =
      id === undefined ? { label: 'Everyone', clause: '' } : personOf(id);
    const isTheirs = (it: Open | Work): boolean => id === undefined || it.assignee_id === id;
    const figure = figuresOf('incidents', clause);
    const work = tallies.work.filter(isTheirs);
    const sum = (column: Exclude<keyof Work, 'assignee_id' | 'step' | 'close_reason'>): number =>
      sumOf(work, (it) => it[column]);
    const closed = totalOf(work.filter(({ step }) => step !== null));
    const wasClosed = clauseOf('closed', timeline);
    return {
      name,
      open: figure('Open now', totalOf(tallies.open.filter(isTheirs)), OPEN),
      acknowledged: figure('Acknowledged', sum('acknowledged'), clauseOf('acknowledged', timeline)),
      closed: figure('Closed', closed, wasClosed),
      timed: figure('Closed under an SLA', sum('timed'), wasClosed, 'is:timed'),
      kept: hasSla ? figure('SLA kept', sum('kept'), wasClosed, 'is:timed -is:breached') : null,
      minutes_to_acknowledge: meanMinutes(sum('time_to_acknowledge'), sum('acknowledged')),
      minutes_to_close: meanMinutes(sum('time_to_close'), closed),
    };
  }

  const named = people
    .flatMap((id) => (id ? performanceOf(id) : []))
    .sort(
      (one, other) => other.closed.value - one.closed.value || one.name.localeCompare(other.name),
    );
  return {
    team: performanceOf(),
    analysts: people.includes(null) ? [...named, performanceOf(null)] : named,
  };
}
