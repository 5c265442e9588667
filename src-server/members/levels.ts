import type { Access } from '../../src-shared/access/access.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { Refusal } from '../../src-shared/contract/problem.ts';
import type { ByLevel, Step } from '../../src-shared/members/membership.ts';
import { requireAccess } from '../access/access.ts';
import type { Principal } from '../access/principal.ts';
import type { OrgContext } from '../http/handler.ts';
import { runCommand, type UserCommand } from '../storage/command.ts';

/** Someone who may manage the members of the command's organisation. */
export interface Manager {
  principal: Principal;
  access: Access;
}

type Context = Omit<OrgContext, 'command'>;
type Work<Result> = (command: UserCommand, manager: Manager) => Promise<Result>;

export const managerOf = ({ actor, access }: Context): Manager => ({
  principal: actor.principal,
  access,
});

/** Runs a command on the members of an organisation that the call's permission did not cover. */
export function inOtherOrganisation<Result>(
  context: Context,
  orgId: string,
  work: Work<Result>,
): Promise<Result> {
  const { principal } = context.actor;
  return runCommand(context.world, { orgId, userId: principal.userId }, async (command) => {
    const access = await requireAccess(command, principal, orgId, write('members'));
    return work({ ...command, rights: access.rights }, { principal, access });
  });
}

/**
 * Takes a step in each organisation, the primary ones first, since a subgroup takes its members
 * from its primary. A refusal fails its own step alone.
 */
export async function stepByLevel<Item extends { org_id: string }>(
  context: Context,
  items: Item[],
  take: (item: Item) => Work<Step['outcome']>,
): Promise<ByLevel> {
  const { sql, orgId, access } = context;
  // Only this family's subgroups count as such, so that a stranger's id gives nothing away.
  const subgroups = await sql
    .selectFrom('organisations')
    .select('id')
    .where('parent_id', '=', access.organization.parent_id ?? orgId)
    .execute();
  const levels = Object.groupBy(items, ({ org_id }) =>
    subgroups.some(({ id }) => id === org_id) ? 'suborgs' : 'primary',
  );
  const result: ByLevel = { primary: [], suborgs: [], invitation: null };
  for (const level of ['primary', 'suborgs'] as const) {
    for (const item of levels[level] ?? []) {
      const { org_id } = item;
      try {
        const outcome = await inOtherOrganisation(context, org_id, take(item));
        result[level].push({ org_id, outcome, problem: null });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        result[level].push({ org_id, outcome: 'failed', problem: error.problem });
      }
    }
  }
  return result;
}
