import './vendors.css';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { CheckKey, CHECKS } from '../../src-shared/checks/issues.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import type { Comparison } from '../../src-shared/vendors/calls.ts';
import type { VendorKind } from '../../src-shared/vendors/vendor.ts';
import { LIST_PATHS } from '../../src-shared/vendors/paths.ts';
import { Bars } from '../charts/Bars.tsx';
import { MagnitudeMark } from '../events/Marks.tsx';
import { colourOf, Score } from './Score.tsx';

type Company = Comparison['companies'][number];

const UNKNOWN = <span className="muted">Not checked</span>;

const nameOf = ({ name, is_own }: Company): string => (is_own ? `${name} (you)` : name);

/** Companies side by side: their scores, their areas, and on how many hosts each has each issue. */
export function ComparisonView({
  comparison,
  kind,
}: {
  comparison: Comparison;
  kind: VendorKind;
}): ReactNode {
  const navigate = useNavigate();
  const { companies, issues } = comparison;
  const pathOf = ({ id, is_own }: Company): string =>
    is_own ? '/incidents' : `${LIST_PATHS[kind]}?view=detailed&open=${id}`;
  const ranked = [...companies].sort((one, other) => (other.score ?? -1) - (one.score ?? -1));
  const head = (first: string): ReactNode => (
    <thead>
      <tr>
        <th>{first}</th>
        {companies.map((it) => (
          <th key={it.id}>
            <Link to={pathOf(it)}>{nameOf(it)}</Link>
          </th>
        ))}
      </tr>
    </thead>
  );
  const areas = CheckKey.options.filter(
    (area) => kind === 'vendor' || companies.some((it) => it.areas[area] !== null),
  );
  return (
    <>
      <Bars
        title="Score, out of 100"
        max={100}
        bars={ranked.map((it) => ({
          name: nameOf(it),
          value: it.score,
          colour: it.is_own ? 'accent' : colourOf(it.score),
        }))}
        onPick={(index) => ranked[index] && void navigate(pathOf(ranked[index]))}
      />
      <div className="comparison" tabIndex={0}>
        <table className="plain-table" aria-label="Comparison">
          {head('Area')}
          <tbody>
            <tr>
              <th>Overall</th>
              {companies.map((it) => (
                <td key={it.id}>
                  <Score {...it} />
                </td>
              ))}
            </tr>
            {areas.map((area) => (
              <tr key={area}>
                <th>{CHECKS[area].name}</th>
                {companies.map(({ id, areas: scores }) => (
                  <td key={id} className={`figure score-${colourOf(scores[area])}`}>
                    {scores[area] ?? UNKNOWN}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
          <tbody>
            {issues.length > 0 && (
              <tr>
                <th colSpan={companies.length + 1}>
                  <h2 className="label comparison-part">Hosts with each issue</h2>
                </th>
              </tr>
            )}
            {issues.map(({ issue, title, magnitude, hosts }) => (
              <tr key={issue}>
                <th>
                  <span className="issue-magnitude">
                    <MagnitudeMark magnitude={magnitude} />
                  </span>
                  {displayEvidence(title)}
                </th>
                {hosts.map((total, at) => (
                  <td key={companies[at]?.id} className="figure">
                    {total ? (
                      <strong>{total}</strong>
                    ) : total === 0 ? (
                      <span className="muted">0</span>
                    ) : (
                      UNKNOWN
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
