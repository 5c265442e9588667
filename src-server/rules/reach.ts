/** Which organisations a rule runs in. */
import { sql as raw } from 'kysely';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import type { SubgroupTerms } from '../../src-shared/rules/rule.ts';
import { VendorKind } from '../../src-shared/vendors/vendor.ts';
import { hasExpired, readModules } from '../organisations/terms.ts';
import type { Row } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import type { StoredRule } from './stored.ts';

/** Where an organisation stands. */
export interface Standing {
  orgId: string;
  /** Itself, then its parent and its MSSP, where it has them. A vendor's has its watcher and kind. */
  line: string[];
  isSubgroup: boolean;
  zone: string;
  licence: Pick<Row<'organisations'>, 'expiry_date' | 'time_zone' | 'modules'>;
  /** Differs as soon as anything does that its compiled rules depend on. */
  stamp: string;
}

const stampOf = (column: string): ReturnType<typeof raw<string | null>> =>
  raw`(select stamp from rule_stamps where org_id = ${raw.ref(column)})`;

export async function readStanding(sql: Sql, orgId: string): Promise<Standing> {
  const {
    parent_id,
    mssp_org_id,
    watched_by,
    watched_as,
    zone,
    own,
    parents,
    watchers,
    mssps,
    ...licence
  } = await sql
    .selectFrom('organisations as it')
    .innerJoin('organisations as top', (join) =>
      join.on((on) => on('top.id', '=', on.fn.coalesce('it.parent_id', 'it.id'))),
    )
    .select(['it.parent_id', 'it.time_zone as zone', 'top.mssp_org_id'])
    .select(['it.watched_by', 'it.watched_as'])
    .select(['top.expiry_date', 'top.time_zone', 'top.modules'])
    .select([
      stampOf('it.id').as('own'),
      stampOf('it.parent_id').as('parents'),
      stampOf('it.watched_by').as('watchers'),
      stampOf('top.mssp_org_id').as('mssps'),
    ])
    .where('it.id', '=', orgId)
    .executeTakeFirstOrThrow();
  const line = [orgId, parent_id, mssp_org_id, watched_by, watched_as].filter((id) => id !== null);
  const stamp = [...line, zone, own, parents, watchers, mssps].join();
  return { orgId, line, isSubgroup: parent_id !== null, zone, licence, stamp };
}

export const areAlertsPaused = ({ licence }: Standing, module: ModuleKey, now: number): boolean =>
  hasExpired(licence, now) ||
  (licence.modules !== null && !readModules(licence.modules).includes(module));

/** An organisation's subgroups, and an MSSP's customers with theirs. */
export async function idsBelow(
  sql: Sql,
  orgId: string,
  among = sql.selectFrom('organisations').select('id'),
): Promise<string[]> {
  const customers = among.where('mssp_org_id', '=', orgId);
  const rows = await among
    .where((it) =>
      it.or([
        it('parent_id', '=', orgId),
        it('id', 'in', customers),
        it('parent_id', 'in', customers),
      ]),
    )
    .execute();
  return rows.map(({ id }) => id);
}

/** A rule's entry for the first organisation of a line: its own, or else its parent's. */
export function termsIn(rule: StoredRule, line: string[]): SubgroupTerms | undefined {
  const below = line.slice(0, Math.max(1, line.indexOf(rule.orgId)));
  return below.flatMap((id) => rule.definition.subgroups.find((it) => it.org_id === id) ?? [])[0];
}

export function runsIn(rule: StoredRule, line: string[]): boolean {
  const kind = VendorKind.options.find((it) => it === line.at(-1));
  if (kind || rule.watches) return rule.watches === kind && line.includes(rule.orgId);
  const { applies_to } = rule.definition;
  if (applies_to === 'own') return rule.orgId === line[0];
  return line.includes(rule.orgId) && (termsIn(rule, line)?.applies ?? applies_to === 'all');
}

/** The organisation's own rules, then its parent's, its MSSP's and ours; the oldest first. */
export function inTriedOrder(rules: StoredRule[], line: string[]): StoredRule[] {
  const rankOf = (rule: StoredRule): number =>
    rule.isBuiltIn ? line.length : line.indexOf(rule.orgId);
  return rules.toSorted(
    (one, other) => rankOf(one) - rankOf(other) || (one.id < other.id ? -1 : 1),
  );
}
