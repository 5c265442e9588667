import type { Permissions, PermissionsEdit } from '../../src-shared/access/calls.ts';
import {
  GRANT_NAMES,
  GrantKey,
  type GrantStatus,
  menuName,
  type Right,
  weakest,
} from '../../src-shared/access/rights.ts';
import { notFound } from '../../src-shared/contract/problem.ts';
import { isModuleKey } from '../../src-shared/events/modules.ts';
import { administers, type RoleName, ROLES } from '../../src-shared/members/roles.ts';
import { recordActivity } from '../activity/activity.ts';
import { findPlaced, licenceOf } from '../organisations/terms.ts';
import type { UserCommand } from '../storage/command.ts';
import type { Sql } from '../storage/store.ts';

/** Whose entries: a subgroup's limits, an organisation's defaults, or one member's own. */
export type Level = 'subgroup' | 'organisation' | { userId: string; role: RoleName };

const holderOf = (level: Level): string => (typeof level === 'string' ? level : level.userId);

export async function readPermissions(
  { sql, orgId }: { sql: Sql; orgId: string },
  level: Level,
): Promise<Permissions> {
  const placed = await findPlaced(sql, orgId);
  if (!placed) throw notFound('Organisation');
  const licence = licenceOf(placed.primary);
  const rows = await sql
    .selectFrom('grants')
    .selectAll()
    .where('org_id', '=', orgId)
    .where('holder', 'in', ['subgroup', 'organisation', holderOf(level)])
    .execute();
  const role = typeof level === 'string' ? 'org-user' : level.role;

  const permissions = GrantKey.options.map((key) => {
    const entryOf = (holder: string): GrantStatus | undefined =>
      rows.find((row) => row.holder === holder && row.menu_key === key)?.status;
    const limit: Right = weakest(
      ROLES[role].usually,
      isModuleKey(key) && !licence.includes(key) ? 'unlicensed' : undefined,
      level === 'subgroup' ? undefined : entryOf('subgroup'),
    );
    const set = administers(role) ? undefined : entryOf(holderOf(level));
    const inherited =
      level === 'subgroup' || administers(role) ? undefined : entryOf('organisation');
    return {
      menu_item: { key },
      status: weakest(limit, set ?? inherited),
      set: set ?? null,
      limit,
    };
  });
  return { org_id: orgId, permissions };
}

export async function savePermissions(
  command: UserCommand,
  level: Level,
  edit: PermissionsEdit,
): Promise<Permissions> {
  const { sql, orgId: org_id } = command;
  const holder = holderOf(level);
  const wanted = new Map(edit.permissions.map(({ menu_item, status }) => [menu_item.key, status]));
  for (const { menu_item, set } of (await readPermissions(command, level)).permissions) {
    const menu_key = menu_item.key;
    const status = wanted.get(menu_key);
    if (status === undefined || status === set) continue;
    await sql
      .deleteFrom('grants')
      .where((it) => it.and({ org_id, holder, menu_key }))
      .execute();
    if (status)
      await sql.insertInto('grants').values({ org_id, holder, menu_key, status }).execute();
    const [old, next] = [set, status].map((it) => (it ? GRANT_NAMES[it] : 'inherited'));
    const noun = { subgroup: 'limit', organisation: 'default' }[holder] ?? 'permission';
    await recordActivity(command, {
      subject: typeof level === 'string' ? ['organisation', org_id] : ['user', holder],
      action: 'changed',
      details: { field: `${noun} for ${menuName(menu_key)}`, old, new: next },
    });
  }
  command.announce('access', typeof level === 'string' ? null : holder);
  command.announce('members', null);
  return readPermissions(command, level);
}
