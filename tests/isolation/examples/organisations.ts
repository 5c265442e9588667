import { png } from '../../support/pictures.ts';
import { addSubgroup, grants, inviteTo, PASSWORD, tokenOf } from '../../support/tenancy.ts';

export async function furnish({ owner, member, provider, mail }) {
  const { orgId: org_id } = owner;
  const params = { org_id };
  const suborg_id = await addSubgroup(owner, 'A private subgroup');
  const profile = { first_name: 'Private', job_title: 'private' };
  await member.call('editProfile', { params: { uid: member.userId }, body: profile });
  const { logo_url } = await member.call('setPortrait', { body: new Uint8Array(png()) });
  await inviteTo(owner, 'private@bank.example');
  const token = tokenOf((await mail.next('private@bank.example')).text);
  const [invitation] = (await owner.call('listInvitations', { params, query: {} })).items;
  const demo = await owner.call('requestDemo', { params, body: { comment: 'private' } });
  await mail.next();

  const terms = {
    product: 'takedowns',
    tier: 'private',
    start_date: '2026-01-01',
    end_date: '2030-01-01',
    quota: 5,
    billed: false,
    renewal_recipients: [],
  };
  const contract = await provider.call('createContract', { params, body: terms });
  const area = { name: 'A private region', url: 'https://eu.picket.example' };
  const region = await provider.call('createRegion', { body: area });
  const partner = await provider.call('createCustomer', { body: { name: 'A private partner' } });
  const sharing = { params: { partner_id: partner.id }, body: { modules: ['web-apps'] } };
  await provider.call('setPartner', { ...sharing, params: { ...params, ...sharing.params } });

  const inSubgroup = { params: { suborg_id } };
  const seats = [org_id, suborg_id].map((id) => ({ org_id: id, role_id: 'admin' }));
  const restriction = { body: grants({ dns: 'restricted' }) };
  const picture = { params: { id: logo_url.split('/').at(-1) } };
  const self = { params: { uid: owner.userId } };
  return {
    setDefaultOrganisation: { body: { org: org_id } },
    verifyPermission: { body: { uuids: ['incidents'] } },
    setPermissions: restriction,
    setUserPermissions: restriction,
    getSubgroupPermissions: inSubgroup,
    setSubgroupPermissions: { ...inSubgroup, ...restriction },
    listUserActivity: { query: { search: 'private', user_id: owner.userId } },
    requestActivityReport: { body: { from_date: '2020-01-01' } },

    listReachableOrganisations: { query: { search: 'private' } },
    listSubgroups: { query: { parent_id: org_id } },
    createSubgroup: { body: { name: 'Another subgroup' } },
    editSubgroup: { ...inSubgroup, body: { name: 'Renamed' } },
    editOrganisationProfile: { body: { name: 'Renamed' } },
    addUsersToSubgroup: {
      ...inSubgroup,
      body: { user_list: [{ uid: member.userId, role_id: 'admin' }] },
    },
    setLogo: { body: new Uint8Array(png()) },

    listUsers: { query: { parent_id: org_id } },
    listUsersOfOrganisations: { body: { org_list: [org_id] } },
    listColleagues: { query: { uuids: member.userId } },
    getMembersByIds: { body: { ids: [member.userId], vendor_org_id: org_id } },
    inviteMember: { body: { email: 'new@users.example', role_id: 'admin' } },
    inviteToOrganisations: { body: { email: 'new@users.example', org_list: seats } },
    addToOrganisations: { body: { org_list: seats } },
    editMember: { body: { role_id: 'admin', locked: false } },
    editMemberships: { body: { org_list: seats } },
    editMemberProfile: { body: { email: `taken@private-${org_id}.example` } },
    transferOwnership: { body: { uid: member.userId } },
    revokeInvitation: { params: { id: invitation.id } },
    lookAtInvitation: { body: { token } },
    joinByInvitation: { body: { token, first_name: 'New', password: PASSWORD } },
    acceptInvitation: { body: { token }, answers: 'forbidden' },

    editProfile: { ...self, body: { first_name: 'Renamed' } },
    getSupport: self,
    setPortrait: { body: new Uint8Array(png()) },
    getPicture: picture,
    downloadPicture: picture,

    requestDemo: { body: { uuids: [member.userId] } },
    setDemoStatus: { params: demo, body: { status: 'closed' } },
    setProviderRole: { body: { provider_role: 'admin' }, answers: 'wrong_state' },
    createCustomer: { body: { name: 'Another' } },
    editCustomer: { body: { user_quota: 900 } },
    listFilterValues: { query: { id: 'created_by' } },
    setPartner: sharing,
    removePartner: { params: sharing.params },
    createContract: { body: { ...terms, tier: 'Gold' } },
    editContract: { params: { id: contract.id }, body: { quota: 900 } },
    removeContract: { params: { id: contract.id } },
    createRegion: { body: { ...area, name: 'Another' } },
    editRegion: { params: region, body: { ...area, name: 'Renamed' } },
    removeRegion: { params: region },
  };
}
