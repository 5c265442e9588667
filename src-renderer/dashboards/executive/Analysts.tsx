import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Executive, Performance } from '../../../src-shared/dashboards/executive.ts';
import type { Figure } from '../../../src-shared/dashboards/figure.ts';
import { formatMinutes } from '../../../src-shared/sla/durations.ts';
import { formatNumber } from '../../../src-shared/text/count.ts';
import { Counts, FigureLink, pathOf, Stat } from '../figures.tsx';

const NONE = <span className="instead">None</span>;

/** A mean leads to the incidents that it was taken over. */
function meanOf(minutes: number | null, over: Figure): ReactNode {
  if (minutes === null) return NONE;
  return (
    <Link to={pathOf(over)}>{minutes < 1 ? '< 1m' : formatMinutes(Math.round(minutes), 2)}</Link>
  );
}

function keptOf({ kept, timed }: Performance): ReactNode {
  if (!kept) return <span className="instead">No SLA policy</span>;
  if (timed.value === 0) return NONE;
  // Rounded down, so that 100% means all.
  return (
    <Link to={pathOf(kept)}>
      {Math.floor((100 * kept.value) / timed.value)}%{' '}
      <span className="instead">
        {formatNumber(kept.value)} of {formatNumber(timed.value)}
      </span>
    </Link>
  );
}

export function Analysts({ team, analysts }: Pick<Executive, 'team' | 'analysts'>): ReactNode {
  if (analysts.length === 0)
    return <p className="muted">No incident is open, and none was worked on in this range.</p>;
  return (
    <>
      <Counts counts={[]}>
        <Stat label="Mean time to acknowledge">
          {meanOf(team.minutes_to_acknowledge, team.acknowledged)}
        </Stat>
        <Stat label="Mean time to close">{meanOf(team.minutes_to_close, team.closed)}</Stat>
        <Stat label="SLA kept">{keptOf(team)}</Stat>
      </Counts>
      <table className="plain-table tally" aria-label="By analyst">
        <thead>
          <tr>
            <th>Assignee</th>
            <th>Open now</th>
            <th>Acknowledged</th>
            <th>Time to acknowledge</th>
            <th>Closed</th>
            <th>Time to close</th>
            {team.kept && <th>SLA kept</th>}
          </tr>
        </thead>
        <tbody>
          {analysts.map((it) => (
            <tr key={it.open.query}>
              <th scope="row">{it.name}</th>
              <td>
                <FigureLink figure={it.open} />
              </td>
              <td>
                <FigureLink figure={it.acknowledged} />
              </td>
              <td>{meanOf(it.minutes_to_acknowledge, it.acknowledged)}</td>
              <td>
                <FigureLink figure={it.closed} />
              </td>
              <td>{meanOf(it.minutes_to_close, it.closed)}</td>
              {team.kept && <td>{keptOf(it)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
