import type { Sql } from '../storage/store.ts';

/** The contact of the provider's own organisation, or failing that whoever set the server up. */
export const findSupport = (sql: Sql): Promise<{ provider: string; email: string } | undefined> =>
  sql
    .selectFrom('workspace')
    .innerJoin('organisations', 'organisations.id', 'workspace.home_org_id')
    .innerJoin('users', 'users.id', 'workspace.owner_id')
    .select(({ fn }) => [
      'organisations.name as provider',
      fn.coalesce('organisations.contact_email', 'users.email').as('email'),
    ])
    .executeTakeFirst();
