import type { Membership, SessionMetadata } from '../../src-shared/session/schemas.ts';
import { MINUTE } from '../../src-shared/time/clock.ts';
import type { User } from '../../src-shared/users/user.ts';
import { type Principal, scopeOf, UNCONFINED } from '../access/principal.ts';
import { membershipsOf } from '../members/queries.ts';
import type { Row } from '../storage/rows.ts';
import { presentUser } from '../users/queries.ts';
import { readWorkspace } from '../workspace/settings.ts';
import type { World } from '../world.ts';
import { presentSession, readSessionPolicy } from './policy.ts';
import { digestOf } from './secrets.ts';
import { isPaired, notSignedIn, refuseIfOver } from './sessions.ts';

/** Who is making a request. */
export interface Actor {
  user: User;
  principal: Principal;
  /** Those within the session's reach. */
  memberships: Membership[];
  defaultOrgId: string | null;
  /** Null for a command that holds the running workspace's own secret. */
  session: Row<'sessions'> | null;
  metadata: SessionMetadata;
}

export async function actorOfToken(
  world: World,
  accessToken: string,
  requestToken: string | null,
): Promise<Actor> {
  const now = world.clock.now();
  const found = await world.db.read
    .selectFrom('tokens')
    .innerJoin('sessions', 'sessions.id', 'tokens.session_id')
    .selectAll('sessions')
    .select(['issued_at', 'expires_at'])
    .where('hash', '=', digestOf(accessToken))
    .where('tokens.kind', '=', 'access')
    .executeTakeFirst();
  if (!found || !isPaired(found, requestToken)) throw notSignedIn();
  const policy = await readSessionPolicy(world.db.read);
  refuseIfOver(found, policy, now);
  if (found.expires_at !== null && found.expires_at <= now) throw notSignedIn();
  if (found.kind === 'api' && now - found.last_active_at >= MINUTE)
    await noteUse(world, found.id, now);
  const life = { ...found, expires_at: found.expires_at ?? found.ends_at };
  return describe(world, found, presentSession(world, policy, found.user_id, life));
}

/** A full disk must not stop a script from reading. */
async function noteUse({ db, log }: World, id: string, last_active_at: number): Promise<void> {
  await db
    .write(id, ({ sql }) =>
      sql.updateTable('sessions').set({ last_active_at }).where('id', '=', id).execute(),
    )
    .catch((error: unknown) => log.warn({ err: error }, "A token's last use was not saved"));
}

export async function actorOfWorkspaceOwner(world: World): Promise<Actor> {
  const workspace = await readWorkspace(world.db.read);
  if (!workspace.owner_id) throw notSignedIn();
  const life = { issued_at: world.clock.now(), expires_at: null };
  const policy = await readSessionPolicy(world.db.read);
  return describe(world, null, presentSession(world, policy, workspace.owner_id, life));
}

/** The same actor with the rights that they have now, for a request that stays open. */
export async function recheckActor(world: World, actor: Actor): Promise<Actor> {
  if (!actor.session) return actorOfWorkspaceOwner(world);
  const found = await world.db.read
    .selectFrom('sessions')
    .selectAll()
    .where('sessions.id', '=', actor.session.id)
    .executeTakeFirst();
  if (!found) throw notSignedIn();
  refuseIfOver(found, await readSessionPolicy(world.db.read), world.clock.now());
  return describe(world, found, actor.metadata);
}

async function describe(
  { db }: World,
  session: Row<'sessions'> | null,
  metadata: SessionMetadata,
): Promise<Actor> {
  const user = await db.read
    .selectFrom('users')
    .selectAll()
    .where('id', '=', metadata.uid)
    .executeTakeFirstOrThrow(notSignedIn);
  const { scopeOrgId, scopeRights } = session ? scopeOf(session) : UNCONFINED;
  const providerRole = scopeOrgId || scopeRights ? null : user.provider_role;
  const memberships = (await membershipsOf(db.read, user.id)).filter(
    ({ organization: { id, parent_id } }) => !scopeOrgId || [id, parent_id].includes(scopeOrgId),
  );
  const first = memberships.find(({ org_id }) => org_id === scopeOrgId) ?? memberships[0];
  return {
    user: presentUser({ ...user, provider_role: providerRole }),
    principal: {
      userId: user.id,
      providerRole,
      method: session?.method ?? null,
      scopeOrgId,
      scopeRights,
    },
    memberships,
    defaultOrgId:
      session?.default_org_id ??
      first?.org_id ??
      (providerRole ? (await readWorkspace(db.read)).home_org_id : scopeOrgId),
    session,
    metadata,
  };
}
