import { z } from 'zod';
import { UserInOrganisation } from '../access/calls.ts';
import { GrantKey } from '../access/rights.ts';
import { defineCall, Done, Id, text } from '../contract/call.ts';
import { Entries, Switch } from '../contract/fields.ts';
import { pageOf, Paging, SortOrder } from '../contract/lists.ts';
import { read, write } from '../contract/permissions.ts';
import { ModuleKey } from '../events/modules.ts';
import { InOrganisation } from '../organisations/organisation.ts';
import { ProfileEdit } from '../users/user.ts';
import { Email, Person } from './member.ts';
import { ByLevel, Member, MemberEdit, Seat } from './membership.ts';
import { RoleName } from './roles.ts';

const MEMBERS = '/api/v1/user/organizations/{org_id}/user';
const MOST_ORGANISATIONS = 200;

export const MemberSort = z.enum(['name', 'email', 'role', 'last_signed_in_at', 'created_at']);

export const MemberFilter = Paging.extend({
  search: text(200).optional(),
  active: Switch.optional(),
  is_provider_staff: Switch.optional(),
  user_role: RoleName.optional(),
  menu_key: GrantKey.optional().describe('Only those whom no permission keeps from it'),
  uuids: Entries.pipe(z.array(Id)).optional().describe('User ids'),
  sortBy: MemberSort.default('name'),
  orderBy: SortOrder.default('asc'),
});
export type MemberFilter = z.output<typeof MemberFilter>;

const AcrossOrganisations = MemberFilter.extend({
  parent_id: Id.optional().describe('Lists this organisation together with its subgroups'),
});

const listOf = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item).min(1, 'Choose at least one organisation').max(MOST_ORGANISATIONS);

const NewSeat = z.object({ org_id: Id, role_id: RoleName });
export type NewSeat = z.output<typeof NewSeat>;

export const memberCalls = {
  listMembers: defineCall({
    summary: "List an organisation's members",
    method: 'GET',
    path: MEMBERS,
    permission: read('members'),
    params: InOrganisation,
    query: MemberFilter,
    reply: pageOf(Member),
  }),
  listUsers: defineCall({
    summary: 'List the members of an organisation, or of one and its subgroups',
    method: 'GET',
    path: '/api/v1/user/users/organizations/listusers',
    permission: read('members'),
    query: AcrossOrganisations,
    reply: pageOf(Member),
  }),
  listUsersOfOrganisations: defineCall({
    summary: 'List the members of several organisations',
    method: 'POST',
    path: '/api/v1/user/users/organizations/listusers',
    permission: read('members'),
    query: AcrossOrganisations,
    body: z.object({ org_list: Entries.pipe(z.array(Id).max(MOST_ORGANISATIONS)).optional() }),
    reply: pageOf(Member),
  }),
  getMembersByIds: defineCall({
    summary: 'Look several members up',
    method: 'POST',
    path: `${MEMBERS}/org-users-by-ids`,
    permission: read('members'),
    params: InOrganisation,
    body: z.object({
      ids: Entries.pipe(z.array(Id).max(500)),
      vendor_org_id: Id.optional().describe('Looks in this organisation too'),
    }),
    reply: pageOf(Member),
  }),
  listAssignees: defineCall({
    summary: "Who can be given an incident: members, and the people of the organisation's MSSP",
    method: 'GET',
    path: '/api/v2/assignees',
    permission: read('members'),
    query: Paging.extend({ menu_key: ModuleKey.optional() }),
    reply: pageOf(Person),
  }),
  listSubgroupSeats: defineCall({
    summary: "A user's memberships in an organisation's subgroups",
    method: 'GET',
    path: '/api/v1/user/users/{uid}/organizations/external/{org_id}',
    permission: read('members'),
    params: UserInOrganisation,
    query: Paging,
    reply: pageOf(Seat),
  }),
  inviteMember: defineCall({
    summary: 'Invite someone. A member of the primary organisation joins a subgroup at once',
    method: 'POST',
    path: MEMBERS,
    permission: write('members'),
    params: InOrganisation,
    body: z.object({ email: Email, role_id: RoleName }),
    reply: ByLevel,
  }),
  inviteToOrganisations: defineCall({
    summary: 'Invite someone to several organisations, with one link',
    method: 'POST',
    path: `${MEMBERS}/multiple`,
    permission: write('members'),
    params: InOrganisation,
    body: z.object({ email: Email, org_list: listOf(NewSeat) }),
    reply: ByLevel,
  }),
  addToOrganisations: defineCall({
    summary: 'Add a member to subgroups, and invite them to any other organisation',
    method: 'POST',
    path: `${MEMBERS}/{uid}/multiple`,
    permission: write('members'),
    params: UserInOrganisation,
    body: z.object({ org_list: listOf(NewSeat) }),
    reply: ByLevel,
  }),
  editMember: defineCall({
    summary: "Change a member's role; disable, enable or unblock them",
    method: 'PUT',
    path: `${MEMBERS}/{uid}`,
    permission: write('members'),
    params: UserInOrganisation,
    body: MemberEdit,
    reply: Member,
  }),
  editMemberships: defineCall({
    summary: 'Change or remove a member in several organisations',
    method: 'PUT',
    path: `${MEMBERS}/{uid}/multiple`,
    permission: write('members'),
    params: UserInOrganisation,
    body: z.object({
      org_list: listOf(MemberEdit.extend({ org_id: Id, remove: z.boolean().optional() })),
    }),
    reply: ByLevel,
  }),
  removeMember: defineCall({
    summary: 'Remove a member, and end their sessions',
    method: 'DELETE',
    path: `${MEMBERS}/{uid}`,
    permission: write('members'),
    params: UserInOrganisation,
    reply: Done,
  }),
  editMemberProfile: defineCall({
    summary: 'Change the details of a member who belongs nowhere else',
    method: 'PUT',
    path: '/api/v1/user/users/external/{uid}/organization/{org_id}',
    permission: write('members'),
    params: UserInOrganisation,
    body: ProfileEdit.extend({ email: Email.optional() }),
    reply: Member,
  }),
  transferOwnership: defineCall({
    summary: 'Make a member the owner. Whoever owned it becomes an admin',
    method: 'POST',
    path: '/api/v2/organisations/{org_id}/owner',
    permission: write('members'),
    params: InOrganisation,
    body: z.object({ uid: Id }),
    reply: Member,
  }),
};
