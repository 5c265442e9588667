import type { Schedule } from '../../src-shared/scans/scan.ts';
import { namesCovering } from '../hosts/host.ts';
import type { OrgContext } from '../http/handler.ts';
import { listSchedules } from '../scans/schedules.ts';
import { readTargets } from './targets.ts';

/** The enabled schedules that scan an asset: with all others, by name, or under its domain. */
export async function schedulesOf(context: OrgContext, assetId: string): Promise<Schedule[]> {
  const targets = (await readTargets(context.sql, context.orgId)).filter(({ off }) => !off);
  const own = targets.find((it) => it.assetId === assetId);
  if (!own) return [];
  const names = namesCovering(own.host);
  const domains = targets.filter(({ isDomain, host }) => isDomain && names.includes(host));
  return (await listSchedules(context)).filter(
    ({ enabled, asset_ids, discovers }) =>
      enabled &&
      (asset_ids.length === 0 ||
        asset_ids.includes(assetId) ||
        (discovers && domains.some((it) => asset_ids.includes(it.assetId)))),
  );
}
