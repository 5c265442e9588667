import { z } from 'zod';
import { defineCall, Id } from '../contract/call.ts';
import { pageOf, Paging } from '../contract/lists.ts';
import { read } from '../contract/permissions.ts';
import { Member } from './member.ts';

export const memberCalls = {
  listMembers: defineCall({
    summary: "List an organisation's members",
    method: 'GET',
    path: '/api/v1/user/organizations/{org_id}/user',
    permission: read('members'),
    params: z.object({ org_id: Id }),
    query: Paging,
    reply: pageOf(Member),
  }),
};
