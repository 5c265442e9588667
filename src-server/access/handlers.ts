import type { Access } from '../../src-shared/access/access.ts';
import type { accessCalls } from '../../src-shared/access/calls.ts';
import { requireRight } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { invalidField, notFound } from '../../src-shared/contract/problem.ts';
import { administers } from '../../src-shared/members/roles.ts';
import type { Handlers, OrgContext, Viewer } from '../http/handler.ts';
import { findMembership } from '../members/queries.ts';
import { findUnder } from '../organisations/queries.ts';
import { moveTo } from '../storage/command.ts';
import { accessTo } from './access.ts';
import { readPermissions, savePermissions } from './grants.ts';
import { principalOf } from './principal.ts';

async function accessOf(context: Omit<OrgContext, 'command'>, uid: string): Promise<Access> {
  const { sql, now, access } = context;
  if (uid === context.userId) return access;
  requireRight(access, read('members'));
  await findMembership(context, uid);
  return accessTo(sql, now, await principalOf(sql, uid), access.org_id);
}

/** An MSSP's customers are under it too, but their limits are the provider's to set. */
async function requireSubgroup({ sql, orgId }: Viewer, id: string): Promise<void> {
  if (!(await findUnder(sql, orgId, id)).parent_id) throw notFound('Subgroup');
}

export const accessHandlers: Handlers<typeof accessCalls> = {
  getAccess: (context, { params }) => accessOf(context, params.uid),

  async verifyPermission(context, { params, body }) {
    const { org_id, rights } = await accessOf(context, params.uid);
    const permissions = body.uuids.map((key) => ({
      menu_item: { key },
      status: rights[key] ?? 'none',
    }));
    return { org_id, permissions };
  },

  getPermissions: (context) => readPermissions(context, 'organisation'),

  setPermissions: (context, { body }) =>
    context.command((command) => savePermissions(command, 'organisation', body)),

  async getSubgroupPermissions(context, { params: { suborg_id } }) {
    await requireSubgroup(context, suborg_id);
    return readPermissions({ sql: context.sql, orgId: suborg_id }, 'subgroup');
  },

  setSubgroupPermissions: (context, { params: { suborg_id }, body }) =>
    context.command(async (command) => {
      await requireSubgroup(command, suborg_id);
      command.announce('members', null);
      return savePermissions(moveTo(command, suborg_id), 'subgroup', body);
    }),

  async getUserPermissions(context, { params: { uid } }) {
    const { role } = await findMembership(context, uid);
    return readPermissions(context, { userId: uid, role });
  },

  setUserPermissions: (context, { params: { uid }, body }) =>
    context.command(async (command) => {
      const { role } = await findMembership(command, uid);
      if (administers(role)) {
        throw invalidField('uid', 'Owners and admins set the permissions, so none can bind them.');
      }
      return savePermissions(command, { userId: uid, role }, body);
    }),
};
