import './takedowns.css';
import { NonIdealState } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { ROLE_NAMES } from '../../src-shared/takedowns/notice.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall } from '../data/calls.ts';
import { NotLoaded, PageTitle } from '../shell/States.tsx';
import { formatSpan } from './TakedownMarks.tsx';

const HEADINGS = ['Provider', 'Role', 'Notices', 'Completed'];

export function ProvidersPage(): ReactNode {
  const query = useCall('listProviderTimes', {});
  const items = query.data?.items;
  const longest = Math.max(1, ...(items ?? []).map(({ median }) => median ?? 0));
  return (
    <div className="start-page takedown-page">
      <PageTitle>Provider times</PageTitle>
      <h1>Time to takedown</h1>
      <p className="muted">
        From a provider's first notice until the site went offline for good. A takedown counts for
        each provider that was told.
      </p>
      {!items && <NotLoaded query={query} what="the times" />}
      {items?.length === 0 && (
        <NonIdealState
          icon="time"
          title="No notice has been sent yet"
          action={<Link to="/takedowns">Review the drafts under Takedowns</Link>}
        />
      )}
      {items && items.length > 0 && (
        <table className="plain-table figure">
          <thead>
            <tr>
              {HEADINGS.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
              <th scope="col" colSpan={2}>
                Median
              </th>
            </tr>
          </thead>
          <tbody>
            {items.map(({ name, role, notices, completed, median }) => (
              <tr key={`${role} ${name}`}>
                <th scope="row">{displayEvidence(name)}</th>
                <td>{ROLE_NAMES[role]}</td>
                <td>{notices}</td>
                <td>{completed}</td>
                <td className="whole">{median === null ? 'None yet' : formatSpan(median)}</td>
                <td style={{ width: '30%' }}>
                  {median !== null && (
                    <span
                      className="takedown-bar"
                      style={{ width: `${(100 * median) / longest}%` }}
                    />
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
