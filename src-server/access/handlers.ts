import type { accessCalls } from '../../src-shared/access/calls.ts';
import { requireRight } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import type { Handlers } from '../http/handler.ts';
import { findMembership } from '../members/queries.ts';
import { accessTo } from './access.ts';
import { principalOf } from './principal.ts';

export const accessHandlers: Handlers<typeof accessCalls> = {
  async getAccess(context, { params: { uid } }) {
    const { sql, world, access } = context;
    if (uid === context.userId) return access;
    requireRight(access, read('members'));
    await findMembership(context, uid);
    return accessTo(sql, world.clock.now(), await principalOf(sql, uid), access.org_id);
  },
};
