import { type SelectQueryBuilder, sql as raw } from 'kysely';
import { UNFINISHED } from '../../../src-shared/jobs/calls.ts';
import type { Overdue, Retention } from '../../../src-shared/operations/customer-data.ts';
import { DAY } from '../../../src-shared/time/clock.ts';
import { recordActivity } from '../../activity/activity.ts';
import type { Command } from '../../storage/command.ts';
import { countOf, inOrganisation, type LookUp } from '../../storage/queries.ts';
import type { Schema } from '../../storage/schema.ts';
import type { Sql } from '../../storage/store.ts';

/** Where and when retention looks. A command is one. */
export type Scope = Pick<Command, 'sql' | 'orgId' | 'now'> & { lookUp?: LookUp };

export type Ids<Table extends keyof Schema> = SelectQueryBuilder<Schema, Table, { id: string }>;

const FOR_EVER: Retention = { closed_incidents: null, activity: null, files: null };
const KINDS = ['closed_incidents', 'activity', 'files'] as const;

export async function readRetention(sql: Sql, orgId: string): Promise<Retention> {
  const query = sql.selectFrom('retention_days').select(KINDS).where('org_id', '=', orgId);
  return (await query.executeTakeFirst()) ?? FOR_EVER;
}

export async function setRetention(command: Command, wanted: Retention): Promise<Retention> {
  const { sql, orgId } = command;
  const before = await readRetention(sql, orgId);
  await sql
    .insertInto('retention_days')
    .values({ org_id: orgId, ...wanted })
    .onConflict((conflict) => conflict.column('org_id').doUpdateSet(wanted))
    .execute();
  const shown = (days: number | null): string => (days === null ? 'for ever' : `${days} days`);
  for (const kind of KINDS.filter((it) => before[it] !== wanted[it])) {
    const details = {
      field: `retention_of_${kind}`,
      old: shown(before[kind]),
      new: shown(wanted[kind]),
    };
    await recordActivity(command, { subject: ['organisation', orgId], action: 'changed', details });
  }
  command.announce('organisation', null);
  return wanted;
}

/** Nothing is older than a period that has no end. */
const cutOff = (now: number, days: number | null): number =>
  days === null ? Number.MIN_SAFE_INTEGER : now - days * DAY;

/** A finding that scans still report stays, or the next scan would raise it again as new. */
function closedAndQuiet(
  table: 'incidents' | 'events',
  before: number,
): ReturnType<typeof raw<boolean>> {
  const tests = ['closed_at', 'updated_at', 'last_seen_at'].map(
    (column) => raw`${raw.id(table, column)} < ${before}`,
  );
  return raw<boolean>`(${raw.join(tests, raw` and `)})`;
}

export const overdueIncidents = (
  { sql, orgId, now, lookUp = 'all' }: Scope,
  periods: Retention,
): Ids<'incidents'> =>
  sql
    .selectFrom('incidents')
    .select('id')
    .where(inOrganisation({ sql, orgId }, lookUp))
    .where(closedAndQuiet('incidents', cutOff(now, periods.closed_incidents)));

/** The events of overdue incidents, and closed events that are in none. */
export function overdueEvents(
  { sql, orgId, now, lookUp = 'all' }: Scope,
  periods: Retention,
): Ids<'events'> {
  const before = cutOff(now, periods.closed_incidents);
  return sql
    .selectFrom('events')
    .select('id')
    .where(inOrganisation({ sql, orgId }, lookUp))
    .where(
      raw<boolean>`case when incident_id is null then ${closedAndQuiet('events', before)} else (
        select ${closedAndQuiet('incidents', before)} from incidents where id = incident_id) end`,
    );
}

/** The history of an incident or an event stays for as long as it does, and so does a comment. */
export const overdueActivity = (
  { sql, orgId, now, lookUp = 'all' }: Scope,
  periods: Retention,
): Ids<'activities'> =>
  sql
    .selectFrom('activities')
    .select('id')
    .where(inOrganisation({ sql, orgId }, lookUp))
    .where('user_id', 'is not', null)
    .where('created_at', '<', cutOff(now, periods.activity))
    .where('comment_id', 'is', null)
    .where('subject_kind', 'not in', ['incident', 'event']);

/** Files that were uploaded or made, and that no job has used since. */
export function overdueFiles(
  { sql, orgId, now, lookUp = 'all' }: Scope,
  periods: Retention,
): Ids<'files'> {
  const before = cutOff(now, periods.files);
  const users = sql
    .selectFrom('jobs')
    .leftJoin('imports', 'imports.id', 'jobs.id')
    .select(({ fn }) => fn.coalesce('imports.file_id', 'jobs.file_id', raw.lit('')).as('id'))
    .where('jobs.org_id', '=', orgId);
  const recent = users.where((job) =>
    job('state', 'in', UNFINISHED).or('finished_at', '>=', before),
  );
  return sql
    .selectFrom('files')
    .select('id')
    .where(inOrganisation({ sql, orgId }, lookUp))
    .where('size', '>', 0)
    .where('created_at', '<', before)
    .where('id', 'in', users)
    .where('id', 'not in', recent);
}

export async function countOverdue(scope: Scope, periods: Retention): Promise<Overdue> {
  const closed = periods.closed_incidents !== null;
  return {
    incidents: closed ? await countOf(overdueIncidents(scope, periods)) : 0,
    events: closed ? await countOf(overdueEvents(scope, periods)) : 0,
    activity: await countOf(overdueActivity(scope, periods)),
    files: await countOf(overdueFiles(scope, periods)),
  };
}
