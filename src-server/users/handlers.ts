import { requireRight } from '../../src-shared/access/rights.ts';
import { pageFrom } from '../../src-shared/contract/lists.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { notFound, refusal } from '../../src-shared/contract/problem.ts';
import { RoleName } from '../../src-shared/members/roles.ts';
import type { userCalls } from '../../src-shared/users/calls.ts';
import { DEPARTMENTS } from '../../src-shared/users/jobs.ts';
import type { Handlers, UserContext } from '../http/handler.ts';
import { listAccounts, listMembers } from '../members/lists.ts';
import { findMembership, membershipsOf, presentRole, withRoles } from '../members/queries.ts';
import { findSupport } from '../provider/support.ts';
import { editProfile, onOwnProfile, setProviderRole } from './commands.ts';
import { findUser, presentUser } from './queries.ts';

function requireSelf({ actor }: UserContext, uid: string): void {
  if (uid !== actor.user.id) throw refusal('forbidden', 'This call takes your own user id.');
}

export const userHandlers: Handlers<typeof userCalls> = {
  listColleagues: (context, { query }) => listMembers(context, [context.orgId], query),
  listAllUsers: (context, { query }) => listAccounts(context, query),

  async getUser(context, { params: { uid } }) {
    if (uid === context.userId) return withRoles(context.actor.user, context.actor.memberships);
    requireRight(context.access, read('members'));
    if (!context.actor.principal.providerRole) await findMembership(context, uid);
    const here = (await membershipsOf(context.sql, uid)).filter(
      (it) => it.org_id === context.orgId,
    );
    return withRoles(presentUser(await findUser(context.sql, uid)), here);
  },

  editProfile(context, { params: { uid }, body }) {
    requireSelf(context, uid);
    return onOwnProfile(context, async (command) => {
      await editProfile(command, uid, body);
      return presentUser(await findUser(command.sql, uid));
    });
  },

  setProviderRole: (context, { params: { uid }, body }) =>
    context.command(async (command) => {
      await setProviderRole(command, uid, body.provider_role);
      return presentUser(await findUser(command.sql, uid));
    }),

  async getSupport(context, { params }) {
    requireSelf(context, params.uid);
    const support = await findSupport(context.sql);
    if (!support) throw notFound('Support contact');
    return { ...support, url: `mailto:${encodeURIComponent(support.email).replace('%40', '@')}` };
  },

  listRoles: async (_context, { query }) => pageFrom(RoleName.options.map(presentRole), query),
  listDepartments: async (_context, { query }) => pageFrom(DEPARTMENTS, query),

  async listJobTitles(_context, { query }) {
    const wanted = query.user_job_department_id;
    const departments = DEPARTMENTS.filter(({ id }) => !wanted || id === wanted);
    const titles = departments.flatMap((department) =>
      department.titles.map((name) => ({ name, user_job_department_id: department.id })),
    );
    return pageFrom(titles, query);
  },
};
