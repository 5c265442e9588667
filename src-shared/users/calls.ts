import { z } from 'zod';
import { defineCall, Id, text } from '../contract/call.ts';
import { Switch } from '../contract/fields.ts';
import { pageOf, Paging, SortOrder } from '../contract/lists.ts';
import { anyone, providerAdmin, providerStaff, read, signedIn } from '../contract/permissions.ts';
import { MemberFilter, MemberSort } from '../members/calls.ts';
import { Role } from '../members/member.ts';
import { Account, Member } from '../members/membership.ts';
import { ProviderRole } from '../members/roles.ts';
import { SessionInfo } from '../session/schemas.ts';
import { ProfileEdit, User } from './user.ts';

const ByUser = z.object({ uid: Id });

export const AccountSort = MemberSort.exclude(['role']);

export const AccountFilter = Paging.extend({
  search: text(200).optional(),
  active: Switch.optional().describe('Whether they can enter any organisation'),
  is_provider_staff: Switch.optional(),
  sortBy: AccountSort.default('name'),
  orderBy: SortOrder.default('asc'),
});
export type AccountFilter = z.output<typeof AccountFilter>;

export const userCalls = {
  listColleagues: defineCall({
    summary: "The users of the request's organisation",
    method: 'GET',
    path: '/api/v1/user/users',
    permission: read('members'),
    query: MemberFilter,
    reply: pageOf(Member),
  }),
  listAllUsers: defineCall({
    summary: 'Every account on this server',
    method: 'GET',
    path: '/api/v1/user/users/all-users',
    permission: providerStaff,
    query: AccountFilter,
    reply: pageOf(Account),
  }),
  getUser: defineCall({
    summary: "Your own profile, or a member's",
    method: 'GET',
    path: '/api/v1/user/users/{uid}',
    permission: read('access'),
    params: ByUser,
    reply: SessionInfo.shape.user.describe("Of a member's roles, only that in this organisation"),
  }),
  editProfile: defineCall({
    summary: 'Change your own profile',
    method: 'PUT',
    path: '/api/v1/user/users/{uid}',
    permission: signedIn,
    params: ByUser,
    body: ProfileEdit,
    reply: User,
  }),
  setProviderRole: defineCall({
    summary: 'Give someone a provider role, or with null take it away',
    method: 'PUT',
    path: '/api/v2/provider/users/{uid}',
    permission: providerAdmin,
    params: ByUser,
    body: z.object({ provider_role: ProviderRole.nullable() }),
    reply: User,
  }),
  getSupport: defineCall({
    summary: "How to reach the provider's staff",
    method: 'GET',
    path: '/api/v1/user/users/{uid}/support',
    permission: signedIn,
    params: ByUser,
    reply: z.object({ provider: z.string(), email: z.string(), url: z.string() }),
  }),
  listRoles: defineCall({
    summary: 'The roles that a member can have',
    method: 'GET',
    path: '/api/v1/user/roles',
    permission: signedIn,
    query: Paging,
    reply: pageOf(Role),
  }),
  listDepartments: defineCall({
    summary: 'The departments that a profile can name. A first sign-in can ask without a token',
    method: 'GET',
    path: '/api/v1/user/job-departments',
    permission: anyone,
    authType: 'first-login',
    query: Paging,
    reply: pageOf(z.object({ id: Id, name: z.string() })),
  }),
  listJobTitles: defineCall({
    summary: 'The usual job titles, of one department or of all',
    method: 'GET',
    path: '/api/v1/user/job-titles',
    permission: anyone,
    authType: 'first-login',
    query: Paging.extend({ user_job_department_id: Id.optional() }),
    reply: pageOf(z.object({ name: z.string(), user_job_department_id: Id })),
  }),
};
