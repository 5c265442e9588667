import { type SelectQueryBuilder, sql as raw } from 'kysely';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import type { Page, Paging } from '../../src-shared/contract/lists.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { notFound } from '../../src-shared/contract/problem.ts';
import type { Handover, HandoverDetail } from '../../src-shared/handovers/calls.ts';
import { incidentDisplayId } from '../../src-shared/incidents/incident.ts';
import { toInstant, toOptionalInstant } from '../../src-shared/time/clock.ts';
import { viewersBelow } from '../access/customers.ts';
import { inReadableModule } from '../access/modules.ts';
import type { OrgContext } from '../http/handler.ts';
import { readUserNames } from '../members/queries.ts';
import { readPage } from '../storage/queries.ts';
import type { Row } from '../storage/rows.ts';
import type { Schema } from '../storage/schema.ts';

type Stored = Row<'handovers'>;

/** A partner sees findings, and not what the members say to each other. */
const visibleHandovers = ({
  sql,
  orgId,
  access,
}: OrgContext): SelectQueryBuilder<Schema, 'handovers', Stored> =>
  sql
    .selectFrom('handovers')
    .selectAll()
    .where('org_id', '=', access.via === 'partner' ? '' : orgId);

async function presenter({ sql }: OrgContext, rows: Stored[]): Promise<(row: Stored) => Handover> {
  const nameOf = await readUserNames(
    sql,
    rows.flatMap((row) => [row.from_user_id, row.to_user_id]),
  );
  return (row) => ({
    id: row.id,
    from: row.from_user_id,
    from_name: nameOf(row.from_user_id),
    to: row.to_user_id,
    to_name: nameOf(row.to_user_id),
    note: row.note,
    created_at: toInstant(row.created_at),
    accepted_at: toOptionalInstant(row.accepted_at),
  });
}

export const listHandovers = (context: OrgContext, paging: Paging): Promise<Page<Handover>> =>
  readPage(
    visibleHandovers(context).orderBy('created_at', 'desc').orderBy('id', 'desc'),
    paging,
    async (rows) => rows.map(await presenter(context, rows)),
  );

export async function getHandover(context: OrgContext, id: string): Promise<HandoverDetail> {
  const row = await visibleHandovers(context)
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('Hand-over'));
  const viewers = await viewersBelow(context, read('incidents'));
  const names = new Map(viewers.map(({ orgId, access }) => [orgId, access.organization.name]));
  const items = context.sql
    .selectFrom('handover_incidents as item')
    .innerJoin('incidents', 'incidents.id', 'item.incident_id')
    .where('handover_id', '=', id)
    .where((it) =>
      it.or(
        viewers.map((viewer) => it('item.org_id', '=', viewer.orgId).and(inReadableModule(viewer))),
      ),
    );
  const { total, kept } = await items
    .select(({ fn }) => [
      fn.countAll<number>().as('total'),
      fn.count<number>('kept_because').as('kept'),
    ])
    .executeTakeFirstOrThrow();
  const incidents = await items
    .select(['incident_id', 'item.org_id', 'number', 'title', 'kept_because'])
    .orderBy(raw`kept_because is null`)
    .orderBy('priority')
    .orderBy('incident_id')
    .limit(LIMITS.pageRows)
    .execute();
  return {
    ...(await presenter(context, [row]))(row),
    kept,
    reassigned: total - kept,
    events_reassigned: row.events_reassigned,
    events_kept: row.events_kept,
    incidents: incidents.map(({ number, ...incident }) => ({
      ...incident,
      incident_display_id: incidentDisplayId(number),
      customer: names.get(incident.org_id) ?? '',
    })),
  };
}
