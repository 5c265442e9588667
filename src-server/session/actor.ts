import type { Person } from '../../src-shared/members/member.ts';
import type { Membership, SessionMetadata } from '../../src-shared/session/schemas.ts';
import { membershipsOf } from '../members/queries.ts';
import type { Row } from '../storage/rows.ts';
import { readWorkspace } from '../workspace/settings.ts';
import type { World } from '../world.ts';
import { digestOf } from './secrets.ts';
import { isPaired, notSignedIn, presentSession, refuseIfIdle } from './sessions.ts';

/** Who is making a request. */
export interface Actor {
  user: Person & { is_provider_staff: boolean };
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
    .crossJoin('workspace')
    .selectAll('sessions')
    .select(['issued_at', 'expires_at', 'inactivity_interval', 'inactivity_modal_timeout'])
    .where('hash', '=', digestOf(accessToken))
    .where('tokens.kind', '=', 'access')
    .executeTakeFirst();
  if (!found || !isPaired(found, requestToken)) throw notSignedIn();
  refuseIfIdle(found, found, now);
  if (found.expires_at !== null && found.expires_at <= now) throw notSignedIn();
  return describe(world, found, presentSession(world, found, found.user_id, found));
}

export async function actorOfWorkspaceOwner(world: World): Promise<Actor> {
  const workspace = await readWorkspace(world.db.read);
  if (!workspace.owner_id) throw notSignedIn();
  const life = { issued_at: world.clock.now(), expires_at: null };
  return describe(world, null, presentSession(world, workspace, workspace.owner_id, life));
}

/** The same actor with the rights that they have now, for a request that stays open. */
export async function recheckActor(world: World, actor: Actor): Promise<Actor> {
  if (!actor.session) return actorOfWorkspaceOwner(world);
  const found = await world.db.read
    .selectFrom('sessions')
    .crossJoin('workspace')
    .selectAll('sessions')
    .select(['inactivity_interval', 'inactivity_modal_timeout'])
    .where('sessions.id', '=', actor.session.id)
    .executeTakeFirst();
  if (!found) throw notSignedIn();
  refuseIfIdle(found, found, world.clock.now());
  return describe(world, found, actor.metadata);
}

async function describe(
  { db }: World,
  session: Row<'sessions'> | null,
  metadata: SessionMetadata,
): Promise<Actor> {
  const user = await db.read
    .selectFrom('users')
    .select(['id', 'email', 'first_name', 'second_name', 'is_provider_staff'])
    .where('id', '=', metadata.uid)
    .executeTakeFirstOrThrow();
  const memberships = await membershipsOf(db.read, metadata.uid);
  const preferred = memberships.find(({ org_id }) => org_id === session?.default_org_id);
  return {
    user: { ...user, is_provider_staff: user.is_provider_staff === 1 },
    memberships,
    defaultOrgId: (preferred ?? memberships[0])?.org_id ?? null,
    session,
    metadata,
  };
}
