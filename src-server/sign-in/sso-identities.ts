import { refusal, type Refusal } from '../../src-shared/contract/problem.ts';
import { PersonName } from '../../src-shared/members/member.ts';
import { recordActivity } from '../activity/activity.ts';
import { createUser } from '../members/commands.ts';
import { admit } from '../members/joining.ts';
import { hasExpired } from '../organisations/terms.ts';
import type { AccountCommand } from '../session/journal.ts';
import { tellUser } from '../session/sessions.ts';
import type { Command } from '../storage/command.ts';
import { accountByEmail, primariesOf } from './account.ts';
import type { Claims, Configuration } from './sso-protocol.ts';

const failed = (message: string): Refusal => refusal('sso_failed', message);

async function holderOf({ sql, orgId }: Command, subject: string): Promise<string | undefined> {
  const identity = await sql
    .selectFrom('sso_identities')
    .select('user_id')
    .where('org_id', '=', orgId)
    .where('subject', '=', subject)
    .executeTakeFirst();
  return identity?.user_id;
}

async function requireMember({ sql, orgId }: Command, userId: string): Promise<void> {
  if ((await primariesOf(sql, userId)).includes(orgId)) return;
  throw failed('You are not an active member of this organisation. Ask one of its admins.');
}

/** The caller has established that the account's own user asks for this. */
export async function link(command: Command, userId: string, subject: string): Promise<void> {
  const { sql, now, orgId } = command;
  await requireMember(command, userId);
  const holder = await holderOf(command, subject);
  if (holder === userId) return;
  if (holder) throw failed('That identity is linked to another Picket account.');
  await unlink(command, orgId, userId, userId);
  await sql
    .deleteFrom('tickets')
    .where('user_id', '=', userId)
    .where('purpose', '=', 'link')
    .execute();
  await sql
    .insertInto('sso_identities')
    .values({ org_id: orgId, subject, user_id: userId, created_at: now })
    .execute();
  await recordActivity(
    { ...command, userId },
    {
      subject: ['user', userId],
      action: 'changed',
      details: { field: 'single sign-on', new: 'linked' },
    },
  );
  tellUser(command, userId);
  command.announce('organisation', null);
}

/** Also ends the sessions that the identity opened. Gives whether there was one. */
export async function unlink(
  command: AccountCommand,
  orgId: string,
  userId: string,
  by: string,
): Promise<boolean> {
  const { sql } = command;
  const { numDeletedRows } = await sql
    .deleteFrom('sso_identities')
    .where('org_id', '=', orgId)
    .where('user_id', '=', userId)
    .executeTakeFirstOrThrow();
  if (numDeletedRows === 0n) return false;
  await sql
    .deleteFrom('sessions')
    .where('user_id', '=', userId)
    .where('method', '=', 'sso')
    .where('scope_org_id', '=', orgId)
    .execute();
  await recordActivity(
    { ...command, orgId, userId: by },
    {
      subject: ['user', userId],
      action: 'changed',
      details: { field: 'single sign-on', new: 'unlinked' },
    },
  );
  tellUser(command, userId);
  return true;
}

/** Whom an identity signs in. Its address never chooses an existing account. */
export async function userOfIdentity(
  command: Command,
  configuration: Configuration,
  claims: Claims,
): Promise<string> {
  const userId =
    (await holderOf(command, claims.subject)) ?? (await provision(command, configuration, claims));
  await requireMember(command, userId);
  return userId;
}

/**
 * A provider can assert any address. If that made an account, one customer could take the address
 * of another's future member. So newcomers come only from domains that the server's staff approved.
 */
async function provision(
  command: Command,
  { default_role }: Configuration,
  claims: Claims,
): Promise<string> {
  const { sql, now, orgId } = command;
  const { email } = claims;
  const approved = await sql
    .selectFrom('sso_domains')
    .select('domain')
    .where('org_id', '=', orgId)
    .where('domain', '=', email?.split('@')[1] ?? '')
    .executeTakeFirst();
  if (!email || !default_role || !approved || (await accountByEmail(sql, email))) {
    throw failed(
      'No Picket account is linked to this identity. If you have one, sign in with its password ' +
        'once and link it under Security. If not, ask an admin for an invitation.',
    );
  }
  await refuseIfFrozen(command);
  const userId = await createUser(sql, now, {
    email,
    first_name: PersonName.safeParse(claims.first_name).data ?? '',
    second_name: PersonName.safeParse(claims.second_name).data ?? '',
    passwordHash: null,
  });
  await admit(command, userId, default_role);
  await link(command, userId, claims.subject);
  return userId;
}

async function refuseIfFrozen({ sql, now, orgId }: Command): Promise<void> {
  const terms = await sql
    .selectFrom('organisations')
    .selectAll()
    .where('id', '=', orgId)
    .executeTakeFirstOrThrow();
  if (terms.archived || terms.read_mode || hasExpired(terms, now)) {
    throw refusal('read_only', 'This organisation is read-only, so nobody new can join it.');
  }
}
