import { Button, Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import {
  type BackTest,
  type BackTestRow,
  MOST_BACK_TESTED,
  type Outcome,
} from '../../../src-shared/rules/back-test.ts';
import { count, formatNumber } from '../../../src-shared/text/count.ts';
import { Hostile } from '../../events/Hostile.tsx';
import { PriorityMark } from '../../events/Marks.tsx';
import { Mark, type Tone } from '../../forms/Mark.tsx';
import { routeIn, useOpenWindow } from '../../session/current.ts';
import { exactTime, Time } from '../../shell/Time.tsx';

/** A part of the line above it is shown only if it is not zero. */
const LINES: [key: keyof Outcome, label: string, isPart?: true][] = [
  ['incidents', 'Incidents'],
  ['alerts', 'Alerts'],
  ['matched', 'Events that match'],
  ['in_incidents', 'in its incidents', true],
  ['under_threshold', 'under the threshold', true],
  ['suppressed', 'suppressed', true],
  ['taken_earlier', 'taken by an earlier rule', true],
  ['false_positives', 'Known false positives'],
];

const CHANGES: Record<BackTestRow['change'], { tone: Tone; text: string }> = {
  added: { tone: 'good', text: 'New' },
  removed: { tone: 'bad', text: 'Gone' },
  changed: { tone: 'warning', text: 'Changed' },
  same: { tone: 'neutral', text: 'Same' },
};

const SIGNED = new Intl.NumberFormat('en', { signDisplay: 'exceptZero' });

interface Props {
  result: BackTest;
  days: number;
  /** The saved version that it is compared with. */
  version: number | undefined;
}

export function BackTestResult({ result, days, version }: Props): ReactNode {
  const { draft, current, difference, organisations, is_complete } = result;
  const period = days === 1 ? 'Over the last 24 hours' : `Over the last ${days} days`;
  const { added, removed, changed } = difference;
  return (
    <div className="stack">
      <p className="back-test-verdict" role="status">
        {is_complete ? period : `Since ${exactTime(result.since)}`} this would have made{' '}
        <strong>{count(draft.incidents, 'incident')}</strong> and{' '}
        <strong>{count(draft.alerts, 'alert')}</strong>
        {organisations > 1 && `, in ${organisations} organisations`}.
      </p>
      {!is_complete && (
        <Callout intent="warning" compact>
          Only the newest {formatNumber(MOST_BACK_TESTED)} matching events were tested.
        </Callout>
      )}
      <table className="plain-table back-test-counts" aria-label="Counts">
        {current && (
          <thead>
            <tr>
              <td />
              <th>Version {version}</th>
              <th>This edit</th>
              <th>Difference</th>
            </tr>
          </thead>
        )}
        <tbody>
          {LINES.filter(([key, , isPart]) => !isPart || draft[key] || current?.[key]).map(
            ([key, label, isPart]) => (
              <tr key={key}>
                <th scope="row" className={isPart && 'nested muted'}>
                  {label}
                </th>
                {current && <td>{formatNumber(current[key])}</td>}
                <td>{formatNumber(draft[key])}</td>
                {current && (
                  <td>{draft[key] !== current[key] && SIGNED.format(draft[key] - current[key])}</td>
                )}
              </tr>
            ),
          )}
        </tbody>
      </table>
      {current && (
        <p className="muted">
          {added + removed + changed === 0
            ? `Its incidents are the same as those of version ${version}.`
            : `Against version ${version}: ${formatNumber(added)} new, ` +
              `${formatNumber(removed)} gone, ${formatNumber(changed)} changed.`}
        </p>
      )}
      {result.rows.length > 0 && <Rows result={result} />}
    </div>
  );
}

function Rows({ result }: { result: BackTest }): ReactNode {
  const { rows, current, draft, difference, organisations } = result;
  const openWindow = useOpenWindow();
  const more = draft.incidents + difference.removed - rows.length;
  return (
    <>
      <table className="plain-table back-test-rows" aria-label="Incidents">
        <thead>
          <tr>
            {current && <th>Change</th>}
            <th>Priority</th>
            <th>Incident</th>
            <th className="actions">Events</th>
            <th className="actions">Opened</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.key}>
              {current && (
                <td className="whole">
                  <Mark {...CHANGES[row.change]} />
                </td>
              )}
              <td>
                <PriorityMark priority={row.priority} />
              </td>
              <td>
                <Hostile plain text={row.title} />
                <div className="muted">
                  {organisations > 1 && `${row.org_name} · `}
                  {row.host && <Hostile text={row.host} />}
                </div>
              </td>
              <td className="actions figure">
                <Button
                  size="small"
                  variant="minimal"
                  endIcon="share"
                  text={formatNumber(row.events)}
                  title="Open its first event in a window"
                  onClick={() => openWindow(routeIn(row.org_id, `/events/${row.event_id}`))}
                />
              </td>
              <td className="actions">
                <Time at={row.opened_at} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more > 0 && <p className="muted">And {formatNumber(more)} more.</p>}
    </>
  );
}
