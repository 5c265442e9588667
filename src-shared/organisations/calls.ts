import { z } from 'zod';
import { ById, defineCall, Id, text } from '../contract/call.ts';
import { Revision } from '../contract/fields.ts';
import { pageOf, Paging, SortOrder } from '../contract/lists.ts';
import { read, signedIn, write } from '../contract/permissions.ts';
import { Problem } from '../contract/problem.ts';
import { RoleName } from '../members/roles.ts';
import {
  InOrganisation,
  InSubgroup,
  Organisation,
  OrganisationDetail,
  OrganisationProfile,
} from './organisation.ts';

const ORGANISATIONS = '/api/v1/user/organizations';

export const OrganisationSort = z.enum(['name', 'expiry_date', 'created_at', 'updated_at']);

export const OrganisationSearch = Paging.extend({
  search: text(200).optional(),
  sort_by: OrganisationSort.default('name'),
  order_by: SortOrder.default('asc'),
});
export type OrganisationSearch = z.output<typeof OrganisationSearch>;

const ProfileEdit = OrganisationProfile.partial().extend({ revision: Revision });

export const Reachable = Organisation.pick({ id: true, name: true, status: true }).extend({
  parent_name: z.string().nullable(),
});
export type Reachable = z.output<typeof Reachable>;

export const organisationCalls = {
  listReachableOrganisations: defineCall({
    summary: 'Every organisation that the token can enter, each followed by its subgroups',
    method: 'GET',
    path: '/api/v2/organisations',
    permission: signedIn,
    query: Paging.extend({ search: text(200).optional() }),
    reply: pageOf(Reachable),
  }),
  getOrganisation: defineCall({
    summary: 'An organisation with its licence and what it uses of it',
    method: 'GET',
    path: `${ORGANISATIONS}/{org_id}`,
    permission: read('organisation'),
    params: InOrganisation,
    reply: OrganisationDetail,
  }),
  editOrganisationProfile: defineCall({
    summary: "Change an organisation's name, contact or time zone",
    method: 'PUT',
    path: `${ORGANISATIONS}/profile/external/{org_id}`,
    permission: write('organisation'),
    params: InOrganisation,
    body: ProfileEdit,
    reply: OrganisationDetail,
  }),
  listSubOrganisations: defineCall({
    summary: "An organisation's subgroups or an MSSP's customers, without the archived ones",
    method: 'GET',
    path: `${ORGANISATIONS}/sub-organizations/{id}`,
    permission: { ...read('organisation'), orgParam: 'id' },
    params: ById,
    query: OrganisationSearch,
    reply: pageOf(Organisation),
  }),
  listSubgroups: defineCall({
    summary: "An organisation's subgroups or an MSSP's customers, in detail",
    method: 'GET',
    path: `${ORGANISATIONS}/external/{org_id}`,
    permission: read('organisation'),
    params: InOrganisation,
    query: OrganisationSearch.extend({
      parent_id: Id.optional().describe("For an MSSP: lists this customer's subgroups"),
    }),
    reply: pageOf(OrganisationDetail),
  }),
  createSubgroup: defineCall({
    summary: 'Create a subgroup or, in an MSSP, a customer on the same terms as the MSSP',
    method: 'POST',
    path: `${ORGANISATIONS}/external/{org_id}`,
    permission: write('organisation'),
    params: InOrganisation,
    query: z.object({ mssp_mssp_org_id: Id.optional().describe('The same as mssp_org_id') }),
    body: OrganisationProfile.partial({ contact_email: true, time_zone: true }),
    reply: OrganisationDetail,
  }),
  editSubgroup: defineCall({
    summary: "Change or archive a subgroup, or change an MSSP's customer",
    method: 'PUT',
    path: `${ORGANISATIONS}/external/{org_id}/{suborg_id}`,
    permission: write('organisation'),
    params: InSubgroup,
    body: ProfileEdit.extend({ archived: z.boolean().optional() }),
    reply: OrganisationDetail,
  }),
  addUsersToSubgroup: defineCall({
    summary: "Add several of an organisation's members to one of its subgroups",
    method: 'POST',
    path: `${ORGANISATIONS}/{org_id}/user/bulk/external/{suborg_id}`,
    permission: write('members'),
    params: InSubgroup,
    body: z.object({
      user_list: z
        .array(z.object({ uid: Id, role_id: RoleName }))
        .min(1, 'Choose at least one member')
        .max(500),
    }),
    reply: z.object({
      added: z.array(Id),
      failed: z.array(z.object({ uid: Id, problem: Problem })),
    }),
  }),
};
