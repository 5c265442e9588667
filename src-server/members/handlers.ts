import type { memberCalls } from '../../src-shared/members/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { readPage } from '../storage/queries.ts';
import { presentRole } from './queries.ts';

export const memberHandlers: Handlers<typeof memberCalls> = {
  listMembers: ({ sql, orgId }, { query }) =>
    readPage(
      sql
        .selectFrom('memberships')
        .innerJoin('users', 'users.id', 'memberships.user_id')
        .select(['id', 'email', 'first_name', 'second_name', 'role'])
        .where('org_id', '=', orgId)
        .orderBy('sort_name')
        .orderBy('id'),
      query,
      (rows) => rows.map((row) => ({ ...row, role: presentRole(row.role) })),
    ),
};
