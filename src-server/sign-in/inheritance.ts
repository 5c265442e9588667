import type { Access } from '../../src-shared/access/access.ts';
import type { ChangeKind } from '../../src-shared/changes/calls.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { familyOf } from '../organisations/terms.ts';
import type { Command } from '../storage/command.ts';

/** The organisation whose sign-in settings apply in this one. */
export const primaryOf = ({ organization }: Access): string =>
  organization.parent_id ?? organization.id;

export function requirePrimary({ organization }: Access, what: string): void {
  if (organization.parent_id === null) return;
  throw refusal(
    'wrong_state',
    `${what} is inherited from the primary organisation. Change it there.`,
  );
}

export async function announceToFamily(command: Command, kind: ChangeKind): Promise<void> {
  for (const id of await familyOf(command.sql, command.orgId)) command.announce(kind, null, id);
}
