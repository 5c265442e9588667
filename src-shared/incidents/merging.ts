import type { Incident } from './incident.ts';
import { isClosed } from './lifecycle.ts';

export const MOST_MERGED = 500;

type Mergeable = Pick<
  Incident,
  'incident_display_id' | 'org_id' | 'menu_key' | 'status' | 'merged_into' | 'managed_by'
> & { archived: boolean | 0 | 1 };

/**
 * Rights go by organisation, module and managing subgroup. Across any of those, the survivor would
 * show people what they may not see.
 */
export function whyNotMerged(survivor: Mergeable, others: Mergeable[]): string | undefined {
  const kept = survivor.incident_display_id;
  for (const it of [survivor, ...others]) {
    const name = it.incident_display_id;
    if (it.org_id !== survivor.org_id) return "Different customers' incidents cannot be merged.";
    if (it.merged_into) return `${name} has already been merged.`;
    if (it.archived) return `${name} is archived.`;
    if (it.menu_key !== survivor.menu_key) return `${name} and ${kept} are in different modules.`;
    if (it.managed_by !== survivor.managed_by)
      return `${name} and ${kept} are not managed by the same subgroup.`;
    if (isClosed(survivor.status) && !isClosed(it.status))
      return `${kept} is closed and ${name} is not. Keep one that is open.`;
  }
  return undefined;
}
