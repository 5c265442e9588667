/** Brings a local workspace's organisation into a team server, whole or not at all. */
import { type RawBuilder, sql, type SqlBool } from 'kysely';
import { WHOLE_SERVER } from '../../../src-shared/changes/calls.ts';
import { refusal } from '../../../src-shared/contract/problem.ts';
import { UNFINISHED } from '../../../src-shared/jobs/calls.ts';
import type { Arrival } from '../../../src-shared/operations/backups.ts';
import { DEFAULT_SESSION_POLICY } from '../../../src-shared/session/schemas.ts';
import { recordActivity } from '../../activity/activity.ts';
import { holdingsOf } from '../../organisations/terms.ts';
import { findSample } from '../../sample/find.ts';
import { runCommand } from '../../storage/command.ts';
import { readShapes, type TableShape } from '../../storage/shape.ts';
import type { Sql, Store } from '../../storage/store.ts';
import { readWorkspace, WORKSPACE_SCOPE } from '../../workspace/settings.ts';
import type { World } from '../../world.ts';
import { ownedTables } from '../customer-data/ownership.ts';
import { copyTables, translator } from './copying.ts';
import { fillTeam, isUnused, type Source } from './restore.ts';

/** They name folders on the old machine. */
const LEFT_BEHIND = ['watched_folders', 'watched_files'];
/** What goes with a person who is new to the server. Sessions and tokens do not. */
const PERSONAL = ['second_factors', 'recovery_codes', 'former_passwords', 'favourites', 'pictures'];

const among = (value: RawBuilder<unknown>, ids: string[]): RawBuilder<SqlBool> =>
  sql`${value} in (${sql.join(['', ...ids])})`;

/** Everything but the sample data. */
async function contentsOf(from: Sql): Promise<{ orgIds: string[]; people: Map<string, string> }> {
  const sample = await findSample(from);
  const sampled = sample ? await holdingsOf(from, sample.orgId) : [];
  const organisations = await from.selectFrom('organisations').select('id').execute();
  const orgIds = organisations.map(({ id }) => id).filter((id) => !sampled.includes(id));
  const seats = await from.selectFrom('memberships').select(['org_id', 'user_id']).execute();
  const isSampled = (id: string): boolean => {
    const own = seats.filter(({ user_id }) => user_id === id);
    return own.length > 0 && own.every(({ org_id }) => sampled.includes(org_id));
  };
  const users = await from.selectFrom('users').select(['id', 'email']).execute();
  return {
    orgIds,
    people: new Map(users.filter(({ id }) => !isSampled(id)).map(({ id, email }) => [id, email])),
  };
}

async function refuseClaimedDomains(from: Sql, to: Sql): Promise<void> {
  const ours = await from.selectFrom('sso_domains').select('domain').execute();
  const taken = await to
    .selectFrom('sso_domains')
    .select('domain')
    .where('domain', 'in', ['', ...ours.map(({ domain }) => domain)])
    .executeTakeFirst();
  if (!taken) return;
  const remedy = 'Remove it from one of the two, and move again.';
  throw refusal(
    'duplicate',
    `Single sign-on for ${taken.domain} is set up on both sides. ${remedy}`,
  );
}

export async function moveIn(
  source: Source,
  world: World,
  userId: string | null,
): Promise<Arrival> {
  const from = source.db.read;
  const { home_org_id: org_id } = await readWorkspace(from);
  if (!org_id) throw refusal('wrong_state', 'This workspace has no organisation of its own yet.');
  const home = (db: Sql): Promise<{ name: string } | undefined> =>
    db.selectFrom('organisations').select('name').where('id', '=', org_id).executeTakeFirst();
  const arrival = { org_id, name: (await home(from))?.name ?? '', copied: true };
  const { orgIds, people } = await contentsOf(from);
  if (await isUnused(world.db)) {
    await fillTeam(source, world);
    await world.db.write(WORKSPACE_SCOPE, async ({ sql: to }) => {
      await to.deleteFrom('watched_folders').execute();
      await to
        .updateTable('workspace')
        .set({ ...DEFAULT_SESSION_POLICY.team, moved_to: null })
        .execute();
    });
    return { ...arrival, new_users: [...people.values()], mapped_users: [] };
  }

  const shapes = await readShapes(world.db);
  const owned = new Map(ownedTables(shapes).map((it) => [it.name, it]));
  return runCommand(world, { orgId: org_id, userId }, async (command) => {
    const to = command.sql;
    if (await home(to)) return { ...arrival, copied: false, new_users: [], mapped_users: [] };
    await refuseClaimedDomains(from, to);
    const known = await to
      .selectFrom('users')
      .select(['id', 'email'])
      .where('email', 'in', [...people.values()])
      .execute();
    const idHere = new Map(known.map(({ id, email }) => [email, id]));
    const newcomers = new Map([...people].filter(([, email]) => !idHere.has(email)));
    const ids = new Map([...people].map(([id, email]) => [id, idHere.get(email) ?? id]));

    function rowsOf({ name }: TableShape): RawBuilder<SqlBool> | null {
      if (name === 'users') return among(sql`t.id`, [...newcomers.keys()]);
      const owner = LEFT_BEHIND.includes(name) ? undefined : owned.get(name)?.ownerOf('t');
      const tests = [
        ...(owner ? [among(owner, orgIds)] : []),
        ...(PERSONAL.includes(name) ? [among(sql`t.user_id`, [...newcomers.keys()])] : []),
      ];
      return tests.length > 0 ? sql`(${sql.join(tests, sql` or `)})` : null;
    }
    await copyTables({
      from,
      to,
      shapes,
      rowsOf,
      text: translator(source.keyring, world.keyring, ids),
      // Who ran the old server does not run this one.
      row: (table, row) => (table === 'users' ? { ...row, provider_role: null } : row),
    });
    const unfinished = await to
      .selectFrom('jobs')
      .select(['id', 'org_id', 'kind'])
      .where('org_id', 'in', orgIds)
      .where('state', 'in', UNFINISHED)
      .execute();
    unfinished.forEach(command.dispatch);
    await recordActivity(command, {
      subject: ['organisation', org_id],
      action: 'changed',
      details: { field: 'server', old: 'a local workspace', new: 'this team server' },
    });
    command.announce('access', null, WHOLE_SERVER);
    return { ...arrival, new_users: [...newcomers.values()], mapped_users: [...idHere.keys()] };
  });
}

/** The copy that stays behind can be read, and does nothing by itself. Null takes that back. */
export function markMoved(db: Store, moved_to: string | null): Promise<void> {
  return db.write(WORKSPACE_SCOPE, async ({ sql: local }) => {
    await local.updateTable('workspace').set({ moved_to }).execute();
    await local
      .updateTable('organisations')
      .set({ read_mode: moved_to ? 1 : 0 })
      .where('is_sample', '=', 0)
      .where('parent_id', 'is', null)
      .where('watched_by', 'is', null)
      .execute();
    if (!moved_to) return;
    const change = { state: 'cancelled', finished_at: Date.now() } as const;
    await local.updateTable('jobs').set(change).where('state', 'in', UNFINISHED).execute();
  });
}
