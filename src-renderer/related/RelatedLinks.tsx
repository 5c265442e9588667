import './related.css';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { allows } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { indicatorOfCve, indicatorOfHost, listPath } from '../../src-shared/related/indicator.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useOrganisation } from '../session/current.ts';

const MOST_OF_A_KIND = 5;

interface Props {
  host: string | null;
  aliases?: string[];
  cves?: string[];
}

/** Links to everything else, open or closed, on a record's host, addresses and CVEs. */
export function RelatedLinks({ host, aliases = [], cves = [] }: Props): ReactNode {
  const { rights, org_id } = useOrganisation();
  const lists = (['incidents', 'events'] as const).filter((list) => allows(rights, read(list)));
  const indicators = [
    ...[...(host ? [host] : []), ...aliases].slice(0, MOST_OF_A_KIND).map(indicatorOfHost),
    ...cves.slice(-MOST_OF_A_KIND).map(indicatorOfCve),
  ];
  if (indicators.length === 0) return null;
  return (
    <section aria-label="Related">
      <h2 className="label">Everything else on</h2>
      {indicators.map(({ value, query }) => (
        <div key={value} className="row related-row">
          <bdi className="mono grow">{displayEvidence(value)}</bdi>
          {lists.map((list) => (
            <Link
              key={list}
              to={`${listPath(list, query)}&org=${org_id}`}
              aria-label={`All ${list} on ${value}`}
            >
              {list === 'events' ? 'Events' : 'Incidents'}
            </Link>
          ))}
        </div>
      ))}
    </section>
  );
}
