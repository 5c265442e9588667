import { z } from 'zod';
import { defineCall, Id } from '../contract/call.ts';
import { read } from '../contract/permissions.ts';
import { Access } from './access.ts';

export const UserInOrganisation = z.object({ org_id: Id, uid: Id });

export const accessCalls = {
  getAccess: defineCall({
    summary: "What a user may do in an organisation; another's takes the right to list members",
    method: 'GET',
    path: '/api/v1/user/users/{uid}/organizations/{org_id}',
    permission: read('access'),
    params: UserInOrganisation,
    reply: Access,
  }),
};
