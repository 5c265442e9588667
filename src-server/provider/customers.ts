import { sql as raw } from 'kysely';
import type { Page } from '../../src-shared/contract/lists.ts';
import { invalidField, notFound } from '../../src-shared/contract/problem.ts';
import { ModuleKey } from '../../src-shared/events/modules.ts';
import type { OrganisationSearch } from '../../src-shared/organisations/calls.ts';
import type { Customer, CustomerFilter, Terms } from '../../src-shared/provider/calls.ts';
import { dateIn } from '../../src-shared/time/zones.ts';
import { readUserNames } from '../members/queries.ts';
import {
  type OrganisationRow,
  organisations,
  organisationsUnder,
  pageOfOrganisations,
  presentDetails,
  type Reading,
  termOf,
} from '../organisations/queries.ts';
import { readFlags } from '../organisations/terms.ts';
import { flag, optionalFlag } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import { readWorkspace } from '../workspace/settings.ts';

/** All that a subgroup has of its own. */
const OF_A_SUBGROUP = new Set(['name', 'contact_email', 'time_zone', 'archived']);

export async function listCustomers(
  reading: Reading,
  request: OrganisationSearch & CustomerFilter,
): Promise<Page<Customer>> {
  const { account_type, created_by, active, status, passive_scans, region, updated_by } = request;
  let query = organisations(reading.sql);
  if (account_type) query = query.where(termOf('account_type'), '=', account_type);
  if (created_by) query = query.where('created_by', '=', created_by);
  if (updated_by) query = query.where('updated_by', '=', updated_by);
  if (status) query = query.where('status', '=', status);
  if (region) query = query.where(termOf('region_id'), '=', region);
  if (passive_scans !== undefined)
    query = query.where(termOf('passive_scans'), '=', flag(passive_scans));
  if (active !== undefined) {
    // Each organisation's expiry day ends by its own clocks.
    const zones = await reading.sql
      .selectFrom('organisations')
      .select('time_zone')
      .distinct()
      .execute();
    const days = zones.map(
      ({ time_zone }) => raw`when ${time_zone} then ${dateIn(time_zone, reading.now)}`,
    );
    const today = raw`case ${termOf('time_zone')} ${raw.join(days, raw` `)} end`;
    const isActive = raw<boolean>`(archived = 0 and ${termOf('archived')} = 0
      and coalesce(${termOf('expiry_date')}, '9999') >= ${today})`;
    query = query.where((it) => (active ? isActive : it.not(isActive)));
  }
  return pageOfOrganisations(query, request, (rows) => presentCustomers(reading, rows));
}

export async function getCustomer(reading: Reading, id: string): Promise<Customer> {
  const rows = await organisations(reading.sql).where('id', '=', id).execute();
  const [customer] = await presentCustomers(reading, rows);
  if (!customer) throw notFound('Organisation');
  return customer;
}

async function presentCustomers(reading: Reading, rows: OrganisationRow[]): Promise<Customer[]> {
  const { sql } = reading;
  const { home_org_id } = await readWorkspace(sql);
  const nameOf = await readUserNames(
    sql,
    rows.flatMap((row) => [row.created_by, row.updated_by]),
  );
  return (await presentDetails(reading, rows)).map((detail, index) => ({
    ...detail,
    created_by_name: nameOf(rows[index]?.created_by ?? null),
    updated_by_name: nameOf(rows[index]?.updated_by ?? null),
    is_provider: detail.id === home_org_id,
  }));
}

/** Checks terms against the organisation as it stands, if it does, and gives their columns. */
export async function columnsOf(
  sql: Sql,
  terms: Partial<Terms>,
  current?: OrganisationRow,
): Promise<Partial<OrganisationRow>> {
  const shared = Object.keys(terms).find((field) => !OF_A_SUBGROUP.has(field));
  if (current?.parent_id && shared) {
    throw invalidField(
      shared,
      `A subgroup has its primary organisation's ${shared.replaceAll('_', ' ')}.`,
    );
  }
  await checkMssp(sql, terms, current);
  const { region_id, archived, read_mode, passive_scans, modules, flags } = terms;
  if (
    region_id &&
    !(await sql.selectFrom('regions').select('id').where('id', '=', region_id).executeTakeFirst())
  ) {
    throw invalidField('region_id', 'There is no such region.');
  }
  // Provider staff reach the console through it, and would be locked out.
  if (current && current.id === (await readWorkspace(sql)).home_org_id) {
    const locking = archived
      ? 'archived'
      : region_id
        ? 'region_id'
        : terms.mssp_org_id
          ? 'mssp_org_id'
          : null;
    const message =
      "The provider's own organisation cannot be archived, pinned to a region or given an MSSP.";
    if (locking) throw invalidField(locking, message);
  }
  return {
    ...terms,
    archived: optionalFlag(archived),
    read_mode: optionalFlag(read_mode),
    passive_scans: optionalFlag(passive_scans),
    modules: modules && JSON.stringify(ModuleKey.options.filter((key) => modules.includes(key))),
    flags: flags && flagsColumn(flags, current),
  };
}

function flagsColumn(flags: Terms['flags'], current?: OrganisationRow): string {
  const before = readFlags(current ?? { flags: '{}' });
  const after = JSON.stringify({ ...before, ...flags });
  return current && after === JSON.stringify(before) ? current.flags : after;
}

async function checkMssp(
  sql: Sql,
  terms: Partial<Terms>,
  current?: OrganisationRow,
): Promise<void> {
  const { status = current?.status, mssp_org_id = current?.mssp_org_id } = terms;
  if (status === 'mssp' && mssp_org_id)
    throw invalidField('mssp_org_id', 'An MSSP cannot have an MSSP.');
  if (mssp_org_id) {
    const mssp = await organisations(sql).where('id', '=', mssp_org_id).executeTakeFirst();
    if (mssp?.status !== 'mssp' || mssp.id === current?.id) {
      throw invalidField('mssp_org_id', 'That organisation is not an MSSP.');
    }
  }
  if (
    current &&
    status !== current.status &&
    (await organisationsUnder(sql, current.id).executeTakeFirst())
  ) {
    const below = current.status === 'mssp' ? 'customers' : 'subgroups';
    throw invalidField('status', `Its kind cannot change while it has ${below}.`);
  }
}
