import { refusal } from '../../src-shared/contract/problem.ts';
import type { UserContext } from '../http/handler.ts';
import type { AccountCommand } from '../session/journal.ts';
import { hashPassword } from '../session/passwords.ts';
import { confirmPassword } from '../sign-in/lockout.ts';
import { refuseReuse } from '../sign-in/password-policy.ts';
import { setPassword } from '../sign-in/set-password.ts';
import { findUser } from '../users/queries.ts';
import type { OpenInvitation } from './accepting.ts';

interface Passwords {
  current_password?: string | undefined;
  new_password?: string | undefined;
}

/**
 * While an account belongs to one customer, that customer's admins can set its password, and may
 * hold a session of it. They must not come along to a second customer. So the first step outside
 * takes a new password, which ends every session. Gives what to do along with accepting.
 */
export async function renewalOnLeavingCustody(
  { world, sql, actor }: UserContext,
  invitations: OpenInvitation[],
  { current_password, new_password }: Passwords,
): Promise<((command: AccountCommand) => Promise<void>) | null> {
  const { id, password_hash, provider_role } = await findUser(sql, actor.user.id);
  const seats = await sql
    .selectFrom('memberships')
    .innerJoin('organisations', 'organisations.id', 'memberships.org_id')
    .select(['id', 'parent_id'])
    .where('user_id', '=', id)
    .execute();
  const primaries = new Set(seats.map((seat) => seat.parent_id ?? seat.id));
  const staysHome = invitations.every((it) => primaries.has(it.parent_id ?? it.org_id));
  if (staysHome || primaries.size > 1 || provider_role || !password_hash) return null;

  if (!current_password || !new_password) {
    throw refusal(
      'new_password_required',
      "Until now your organisation's admins could set your password. Choose a new one, which only " +
        'you will know, to join another.',
    );
  }
  const account = await confirmPassword(world, id, current_password);
  await refuseReuse(sql, account, new_password);
  const hash = await hashPassword(new_password);
  return (command) => setPassword(command, account, hash, { by: id });
}
