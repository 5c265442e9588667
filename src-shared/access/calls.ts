import { z } from 'zod';
import { defineCall, Id } from '../contract/call.ts';
import { Entries } from '../contract/fields.ts';
import { MenuKey, read, write } from '../contract/permissions.ts';
import { InOrganisation, InSubgroup } from '../organisations/organisation.ts';
import { Access } from './access.ts';
import { GrantKey, GrantStatus, Right } from './rights.ts';

const PERMISSIONS = '/api/v1/user/organizations/{org_id}/permissions';

export const UserInOrganisation = z.object({ org_id: Id, uid: Id });

export const PermissionEntry = z.object({
  menu_item: z.object({ key: GrantKey }),
  status: Right.describe('What comes of it, with the licence and the levels above'),
  set: GrantStatus.nullable().describe("This level's own entry; null inherits"),
  limit: Right.describe('The most that this level can give'),
});
export type PermissionEntry = z.output<typeof PermissionEntry>;

export const Permissions = z.object({ org_id: Id, permissions: z.array(PermissionEntry) });
export type Permissions = z.output<typeof Permissions>;

export const PermissionsEdit = z.object({
  permissions: z
    .array(z.object({ menu_item: z.object({ key: GrantKey }), status: GrantStatus.nullable() }))
    .max(200)
    .describe('Keys that are left out stay as they are, and null inherits again'),
});
export type PermissionsEdit = z.output<typeof PermissionsEdit>;

const reading = { method: 'GET', permission: read('members'), reply: Permissions } as const;
const writing = {
  method: 'PUT',
  permission: write('members'),
  body: PermissionsEdit,
  reply: Permissions,
} as const;
const ofOrganisation = { path: PERMISSIONS, params: InOrganisation };
const ofSubgroup = { path: `${PERMISSIONS}/external/{suborg_id}`, params: InSubgroup };
const ofUser = { path: `${PERMISSIONS}/user/{uid}`, params: UserInOrganisation };

export const accessCalls = {
  getAccess: defineCall({
    summary: "What a user may do in an organisation; another's takes the right to list members",
    method: 'GET',
    path: '/api/v1/user/users/{uid}/organizations/{org_id}',
    permission: read('access'),
    params: UserInOrganisation,
    reply: Access,
  }),
  verifyPermission: defineCall({
    summary: "A user's right to each of several menu keys",
    method: 'POST',
    path: '/api/v1/user/users/{uid}/organizations/{org_id}/verify-permission',
    permission: read('access'),
    params: UserInOrganisation,
    body: z.object({ uuids: Entries.pipe(z.array(MenuKey)).describe('Menu keys') }),
    reply: z.object({
      org_id: Id,
      permissions: z.array(z.object({ menu_item: z.object({ key: z.string() }), status: Right })),
    }),
  }),
  getPermissions: defineCall({
    summary: "What an organisation's analysts and auditors may do by default",
    ...reading,
    ...ofOrganisation,
  }),
  setPermissions: defineCall({ summary: 'Change those defaults', ...writing, ...ofOrganisation }),
  getSubgroupPermissions: defineCall({
    summary: 'The most that anyone may do in a subgroup',
    ...reading,
    ...ofSubgroup,
  }),
  setSubgroupPermissions: defineCall({ summary: 'Change those limits', ...writing, ...ofSubgroup }),
  getUserPermissions: defineCall({ summary: 'What one member may do', ...reading, ...ofUser }),
  setUserPermissions: defineCall({
    summary: "Override the organisation's defaults for one member",
    ...writing,
    ...ofUser,
  }),
};
