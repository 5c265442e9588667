/** Takedowns, assets and vendors. A figure that does not follow the range says "now". */
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { ASSET_KINDS, AssetKind } from '../../../src-shared/assets/kinds.ts';
import type { Period } from '../../../src-shared/dashboards/period.ts';
import type { TakedownListRequest } from '../../../src-shared/takedowns/calls.ts';
import { UNDER_WAY } from '../../../src-shared/takedowns/lifecycle.ts';
import { LIST_PATHS } from '../../../src-shared/vendors/paths.ts';
import { useCall } from '../../data/calls.ts';
import { NotLoaded } from '../../shell/States.tsx';
import { type Count, Counts, Stat, TopList } from '../figures.tsx';

const ENABLED = `${LIST_PATHS.vendor}?status=enabled`;

function useTakedowns(label: string, route: string, filter: Partial<TakedownListRequest>): Count[] {
  const body = { ...filter, limit: 1 };
  const value = useCall('listTakedowns', { body }, { keepPrevious: true }).data?.total;
  return value === undefined ? [] : [{ label, value, path: `/takedowns?${route}` }];
}

export function Takedowns({ range, time_zone }: Period): ReactNode {
  const completed = { status: 'completed', completed: range, time_zone } as const;
  const counts = [
    ...useTakedowns('Takedowns requested', `requested=${range}`, { requested: range, time_zone }),
    ...useTakedowns('Completed', `status=completed&completed=${range}`, completed),
    ...useTakedowns('Not ended now', 'status=open', { status: ['requested', ...UNDER_WAY] }),
  ];
  return <Counts counts={counts} />;
}

export function AssetMapping(): ReactNode {
  const query = useCall('summariseAssets', {});
  const waiting = useCall('listDiscoveredAssets', { query: { limit: 1 } }).data?.total;
  if (!query.data) return <NotLoaded query={query} what="assets" lines={2} />;
  const { kinds } = query.data;
  const counts = AssetKind.options
    .map((kind) => ({
      label: ASSET_KINDS[kind].plural,
      value: kinds[kind] ?? 0,
      path: `/asset-inventory?kind=${kind}`,
    }))
    .filter(({ value }) => value > 0);
  const all = counts.reduce((sum, { value }) => sum + value, 0);
  const discovered = { label: 'Discovered, to review', path: '/asset-inventory/discovered' };
  return (
    <Counts
      counts={[
        { label: 'Assets now', value: all, path: '/asset-inventory' },
        ...counts,
        ...(waiting ? [{ ...discovered, value: waiting }] : []),
      ]}
    />
  );
}

export function ThirdParties({ top }: { top: number }): ReactNode {
  const query = useCall('getVendorSummary', {});
  if (!query.data) return <NotLoaded query={query} what="the vendors" lines={4} />;
  const { statuses, average, grades, issues } = query.data;
  if (statuses.enabled === 0) {
    return (
      <p className="muted">
        Not monitored: no vendor is enabled. <Link to={LIST_PATHS.vendor}>Go to the vendors</Link>
      </p>
    );
  }
  return (
    <>
      <Counts counts={[{ label: 'Vendors enabled now', value: statuses.enabled, path: ENABLED }]}>
        <Stat label="Average score now">
          {average === null ? (
            <span className="instead">Unknown</span>
          ) : (
            <Link to={ENABLED}>{average}</Link>
          )}
        </Stat>
      </Counts>
      <div className="board-columns">
        <TopList
          title="Vendors by grade now"
          none="None has been assessed."
          counts={grades.map(({ grade, vendors }) => ({
            label: grade ?? 'Unknown',
            value: vendors,
            path: `${ENABLED}&grade=${grade ?? 'unknown'}`,
          }))}
        />
        <TopList
          title="Worst issues now, and the vendors that have each"
          none="Nothing is open in what was checked."
          counts={issues.slice(0, top).map(({ issue, title, vendors }) => ({
            label: title,
            value: vendors,
            path: `${ENABLED}&issue=${issue}`,
          }))}
        />
      </div>
    </>
  );
}
