import { allows } from '../../src-shared/access/rights.ts';
import type { Access } from '../../src-shared/access/access.ts';
import { type Change, WHOLE_SERVER } from '../../src-shared/changes/calls.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { hasCode, Refusal } from '../../src-shared/contract/problem.ts';
import { accessTo } from '../access/access.ts';
import { seesEveryModule } from '../access/modules.ts';
import type { Principal } from '../access/principal.ts';
import { standingOf } from '../comments/staff.ts';
import type { World } from '../world.ts';

/** `barred` belongs there but is kept out, as from an archived organisation. */
type Standing = Access | 'barred' | 'stranger';

/** Gives what one client may hear of each batch. Its rights are read again when any change. */
export function createAudience(
  world: World,
): (principal: Principal, changes: Change[]) => Promise<Change[]> {
  const known = new Map<string, Standing>();

  const standingIn = (principal: Principal, orgId: string): Promise<Standing> =>
    accessTo(world.db.read, world.clock.now(), principal, orgId).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      return hasCode(error, 'no_org_access') ? 'stranger' : 'barred';
    });

  const isStaffIn = async (principal: Principal, orgId: string): Promise<boolean> =>
    (await standingOf({ sql: world.db.read, orgId, userId: principal.userId }, principal)).staff !==
    null;

  return async (principal, changes) => {
    if (changes.length === 0 || changes.some(({ kind }) => kind === 'access')) known.clear();
    const heard: Change[] = [];
    for (const change of changes) {
      const { org_id, kind, id } = change;
      if (kind === 'access' && (id !== null || org_id === WHOLE_SERVER)) {
        if (id === null || id === principal.userId) heard.push(change);
      } else if (kind === 'reads' || (kind === 'notifications' && id !== null)) {
        if (id === principal.userId) heard.push(change);
      } else if (org_id === WHOLE_SERVER) {
        if (principal.providerRole) heard.push(change);
      } else if (kind !== 'internal-comments' || (await isStaffIn(principal, org_id))) {
        const standing = known.get(org_id) ?? (await standingIn(principal, org_id));
        known.set(org_id, standing);
        heard.push(...asHeardBy(standing, change));
      }
    }
    return heard;
  };
}

function asHeardBy(standing: Standing, change: Change): Change[] {
  if (standing === 'stranger') return [];
  if (standing === 'barred') return change.kind === 'access' ? [change] : [];
  const { kind } = change;
  if (kind === 'reads') return [];
  const isForWorkers =
    kind === 'notifications' || kind === 'viewers' || kind === 'internal-comments';
  if (isForWorkers && standing.via === 'partner') return [];
  const menu = isForWorkers ? 'incidents' : kind === 'deliveries' ? 'rules' : kind;
  if (!allows(standing.rights, read(menu))) return [];
  // The record may be in a module that is hidden from them.
  return [seesEveryModule(standing.rights) ? change : { ...change, id: null }];
}
