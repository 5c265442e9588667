import { displayName } from '../../src-shared/members/member.ts';
import {
  ACCOUNT_TYPE_NAMES,
  ORGANISATION_KINDS,
} from '../../src-shared/organisations/organisation.ts';
import type { FilterId } from '../../src-shared/provider/calls.ts';
import type { Sql } from '../storage/store.ts';

interface Value {
  value: string;
  label: string;
}

interface Filter {
  name: string;
  values: (sql: Sql) => Promise<Value[]>;
}

const fixed = (labels: Record<string, string>) => async (): Promise<Value[]> =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

const people =
  (column: 'created_by' | 'updated_by') =>
  async (sql: Sql): Promise<Value[]> => {
    const users = await sql
      .selectFrom('users')
      .select(['id', 'email', 'first_name', 'second_name'])
      .where('id', 'in', sql.selectFrom('organisations').select(column))
      .orderBy('sort_name')
      .execute();
    return users.map((user) => ({ value: user.id, label: displayName(user) }));
  };

/** The filters of the organisation list, in the order in which they are offered. */
export const FILTERS: Record<FilterId, Filter> = {
  active: { name: 'State', values: fixed({ true: 'Active', false: 'Expired or archived' }) },
  status: { name: 'Kind', values: fixed(ORGANISATION_KINDS) },
  account_type: { name: 'Account', values: fixed(ACCOUNT_TYPE_NAMES) },
  region: {
    name: 'Region',
    values: (sql) =>
      sql.selectFrom('regions').select(['id as value', 'name as label']).orderBy('name').execute(),
  },
  passive_scans: { name: 'Passive scans', values: fixed({ true: 'Yes', false: 'No' }) },
  created_by: { name: 'Created by', values: people('created_by') },
  updated_by: { name: 'Updated by', values: people('updated_by') },
};
