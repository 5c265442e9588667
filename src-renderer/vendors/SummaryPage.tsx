import '../scans/scans.css';
import './vendors.css';
import { NonIdealState, Tag } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { Id } from '../../src-shared/contract/call.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { GRADE_FLOORS } from '../../src-shared/vendors/score.ts';
import { MOST_COMPARED } from '../../src-shared/vendors/vendor.ts';
import { LIST_PATHS } from '../../src-shared/vendors/paths.ts';
import { Bars } from '../charts/Bars.tsx';
import { useCall } from '../data/calls.ts';
import { MagnitudeMark } from '../events/Marks.tsx';
import { Picker } from '../forms/Picker.tsx';
import { Figures } from '../shell/Figures.tsx';
import { NotLoaded, PageTitle } from '../shell/States.tsx';
import { ComparisonView } from './Comparison.tsx';
import { colourOf } from './Score.tsx';

const ENABLED = `${LIST_PATHS.vendor}?status=enabled`;
const COMPARED_AT_FIRST = 5;

export const SummaryPage = (): ReactNode => (
  <div className="vendor-page">
    <PageTitle>Vendor Summary</PageTitle>
    <Summary />
  </div>
);

function Summary(): ReactNode {
  const navigate = useNavigate();
  const query = useCall('getVendorSummary', {});
  if (!query.data) return <NotLoaded query={query} what="the summary" />;
  const { usage, statuses, average, grades, issues } = query.data;
  if (statuses.enabled === 0) {
    const action = <Link to={LIST_PATHS.vendor}>Go to the vendors</Link>;
    return <NonIdealState icon="shop" title="No vendor is enabled" action={action} />;
  }
  const figures: [string, string | number][] = [
    ['Average score', average ?? 'Unknown'],
    ['Enabled', statuses.enabled],
    ['Disabled', statuses.disabled],
    ['Quota used', usage.quota === null ? 'No quota' : `${usage.used} of ${usage.quota}`],
  ];
  return (
    <>
      <Figures className="scan-figures" figures={figures} />
      <div className="vendor-columns">
        <Bars
          title="Enabled vendors by grade"
          bars={grades.map(({ grade, vendors }) => ({
            name: grade ?? 'Unknown',
            value: vendors,
            colour: colourOf(grade && GRADE_FLOORS[grade]),
          }))}
          onPick={(index) => void navigate(`${ENABLED}&grade=${grades[index]?.grade ?? 'unknown'}`)}
        />
        <div>
          <h2 className="label">Worst issues, and how many vendors have each</h2>
          {issues.length === 0 && <p className="muted">Nothing is open in what was checked.</p>}
          <table className="plain-table" aria-label="Worst issues">
            <tbody>
              {issues.map(({ issue, title, magnitude, vendors }) => (
                <tr key={issue}>
                  <td className="whole">
                    <MagnitudeMark magnitude={magnitude} />
                  </td>
                  <td>
                    <Link to={`${ENABLED}&issue=${issue}`}>{displayEvidence(title)}</Link>
                  </td>
                  <td className="actions figure">{vendors}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
      <Compared />
    </>
  );
}

/** The route holds the choice. Without one, it is those with the lowest scores. */
function Compared(): ReactNode {
  const [params, setParams] = useSearchParams();
  const [search, setSearch] = useState('');
  const worst = useCall('listVendors', { query: { status: 'enabled', limit: COMPARED_AT_FIRST } });
  const found = useCall('listVendors', { query: { search, sort: 'name' } }, { keepPrevious: true });
  const chosen = params.get('compare')?.split(',') ?? worst.data?.items.map(({ id }) => id) ?? [];
  const ids = chosen.filter((id) => Id.safeParse(id).success);
  const query = useCall('compareVendors', { body: { ids } }, { keepPrevious: true });
  const choose = (next: string[]): void =>
    setParams({ ...Object.fromEntries(params), compare: next.join() }, { replace: true });
  return (
    <>
      <div className="row wrap">
        <strong>Vendor comparison</strong>
        {query.data?.companies.map(({ id, name }) => (
          <Tag key={id} minimal onRemove={() => choose(ids.filter((it) => it !== id))}>
            {name}
          </Tag>
        ))}
        <Picker
          name="Compare with"
          selected=""
          choices={(found.data?.items ?? []).flatMap(({ id, name }) =>
            ids.includes(id) ? [] : { value: id, label: name },
          )}
          disabledBecause={
            ids.length < MOST_COMPARED ? undefined : `At most ${MOST_COMPARED} at once.`
          }
          onSearch={setSearch}
          onPick={(id) => choose([...ids, id])}
        >
          Add…
        </Picker>
      </div>
      {query.data ? (
        ids.length > 0 && <ComparisonView comparison={query.data} kind="vendor" />
      ) : (
        <NotLoaded query={query} what="the comparison" />
      )}
    </>
  );
}
