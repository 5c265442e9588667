import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Period } from '../../../src-shared/dashboards/period.ts';
import type { Feed } from '../../../src-shared/intel/feeds.ts';
import { SHELF_PATHS } from '../../../src-shared/intel/intel.ts';
import { useCall } from '../../data/calls.ts';
import { Mark } from '../../forms/Mark.tsx';
import {
  CONFIGURATIONS_PATH,
  ENTITY_PATHS,
  INDICATORS_PATH,
  VULNERABILITIES_PATH,
} from '../../intel/paths.ts';
import { NotLoaded } from '../../shell/States.tsx';
import { Time } from '../../shell/Time.tsx';
import { Counts } from '../figures.tsx';

const ABOUT_US = { relevant: 'yes', limit: 1 } as const;
const KEEP = { keepPrevious: true };

export function Intelligence({ range, time_zone }: Period): ReactNode {
  const overview = useCall('getIntelOverview', {});
  const feeds = useCall('listFeeds', {});
  const all = { query: { range, time_zone, limit: 1 } };
  const ours = { query: { ...all.query, ...ABOUT_US } };
  const ourItems = useCall('listFeedItems', ours, KEEP).data?.total;
  const ourIndicators = useCall('listIndicators', ours, KEEP).data?.total;
  const items = useCall('listFeedItems', all, KEEP).data?.total;
  const indicators = useCall('listIndicators', all, KEEP).data?.total;
  const exploited = { query: { ...all.query, only: 'kev' } } as const;
  const added = useCall('listVulnerabilities', exploited, KEEP).data?.total;
  const ourCves = useCall('listVulnerabilities', { query: ABOUT_US }).data?.total;
  if (!overview.data || !feeds.data)
    return <NotLoaded query={overview.data ? feeds : overview} what="the intelligence" lines={3} />;
  const { totals } = overview.data;
  const enabled = feeds.data.items.filter((it) => it.enabled);
  const hasFailed = enabled.some(({ failure }) => failure);
  const doubt = enabled.length === 0 ? 'Not monitored' : hasFailed ? 'Stale' : null;
  const figures: [string, number | undefined, string][] = [
    ['Items about you', ourItems, `${SHELF_PATHS.feeds}?relevant=yes&range=${range}`],
    ['Indicators about you', ourIndicators, `${INDICATORS_PATH}?relevant=yes&range=${range}`],
    ['Feed items', items, `${SHELF_PATHS.feeds}?range=${range}`],
    ['Indicators', indicators, `${INDICATORS_PATH}?range=${range}`],
    ['Added to KEV', added, `${VULNERABILITIES_PATH}?only=kev&range=${range}`],
    ['CVEs about you now', ourCves, `${VULNERABILITIES_PATH}?relevant=yes`],
    ['Actors known now', totals.actors, ENTITY_PATHS.actor],
  ];
  return (
    <>
      <Counts
        counts={figures.flatMap(([label, value, path]) =>
          value === undefined ? [] : { label, value, path, instead: value === 0 ? doubt : null },
        )}
      />
      {enabled.length > 0 ? (
        <Feeds feeds={enabled} />
      ) : (
        <p className="muted">
          No feed is switched on. <Link to={CONFIGURATIONS_PATH}>Choose feeds</Link>
        </p>
      )}
    </>
  );
}

const Feeds = ({ feeds }: { feeds: Feed[] }): ReactNode => (
  <table className="plain-table tally" aria-label="Feeds">
    <thead>
      <tr>
        <th>Feed</th>
        <th>State</th>
        <th>Last worked</th>
      </tr>
    </thead>
    <tbody>
      {feeds.map(({ id, name, failure, last_success_at: worked }) => (
        <tr key={id}>
          <th scope="row">
            <Link to={CONFIGURATIONS_PATH}>{name}</Link>
          </th>
          <td>
            {failure ? (
              <Mark tone="bad" text="Failing" />
            ) : (
              <Mark
                tone={worked ? 'good' : 'neutral'}
                text={worked ? 'Working' : 'Not fetched yet'}
              />
            )}
          </td>
          <td>{worked ? <Time at={worked} /> : 'Never'}</td>
        </tr>
      ))}
    </tbody>
  </table>
);
