import type { SelectQueryBuilder } from 'kysely';
import { allows } from '../../src-shared/access/rights.ts';
import { listed, type Page } from '../../src-shared/contract/lists.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import type { ProviderTime, TakedownListRequest } from '../../src-shared/takedowns/calls.ts';
import { TakedownStatus, UNDER_WAY } from '../../src-shared/takedowns/lifecycle.ts';
import type { Notice } from '../../src-shared/takedowns/notice.ts';
import {
  type Takedown,
  type TakedownDetail,
  takedownDisplayId,
} from '../../src-shared/takedowns/takedown.ts';
import { toInstant, toOptionalInstant } from '../../src-shared/time/clock.ts';
import { inReadableModule } from '../access/modules.ts';
import { inRange } from '../dashboards/timeline.ts';
import type { Viewer } from '../http/handler.ts';
import { readUserNames } from '../members/queries.ts';
import type { UserCommand } from '../storage/command.ts';
import { contains, rankOf, readPage, searchTerms } from '../storage/queries.ts';
import { readJson, type Row, Texts } from '../storage/rows.ts';
import type { Schema } from '../storage/schema.ts';
import { listEvidence } from './evidence.ts';
import { findTakedown, type Stored, visibleTakedowns } from './records.ts';
import { mayApprove } from './settings.ts';

const MOST_ENTRIES = 500;

const chaseOf = ({ state, due_at }: Pick<Row<'notices'>, 'state' | 'due_at'>): number | null =>
  state === 'sending' ? null : due_at;

export async function presentTakedowns({ sql }: Viewer, rows: Stored[]): Promise<Takedown[]> {
  const notices = await sql
    .selectFrom('notices')
    .select(['takedown_id', 'state', 'due_at'])
    .where('takedown_id', 'in', ['', ...rows.map(({ id }) => id)])
    .orderBy('due_at')
    .execute();
  const noticesOf = Map.groupBy(notices, (it) => it.takedown_id);
  const nameOf = await readUserNames(
    sql,
    rows.map((row) => row.requested_by),
  );
  return rows.map((row) => {
    const own = UNDER_WAY.includes(row.status) ? (noticesOf.get(row.id) ?? []) : [];
    return {
      id: row.id,
      display_id: takedownDisplayId(row.number),
      org_id: row.org_id,
      status: row.status,
      suspect_url: row.suspect_url,
      source_url: row.source_url,
      original_domain: row.original_domain,
      menu_key: row.module,
      ground: row.ground,
      priority: row.priority,
      reason: row.reason,
      requested_by: nameOf(row.requested_by) ?? '',
      sight: row.sight,
      checked_at: toOptionalInstant(row.checked_at),
      days_offline: row.days_offline,
      drafts: own.filter(({ state }) => state === 'draft').length,
      next_chase_at: toOptionalInstant(own.map(chaseOf).find((it) => it !== null) ?? null),
      is_escalated: row.is_escalated === 1 && UNDER_WAY.includes(row.status),
      created_at: toInstant(row.created_at),
      first_notice_at: toOptionalInstant(row.first_notice_at),
      offline_since: toOptionalInstant(row.offline_since),
      completed_at: toOptionalInstant(row.completed_at),
      revision: row.revision,
    };
  });
}

export function matchingTakedowns(
  viewer: Viewer & { now: number },
  request: Omit<TakedownListRequest, 'page' | 'limit'>,
): SelectQueryBuilder<Schema, 'takedowns', Stored> {
  const { event_id, incident_id, requested, completed, time_zone, sort_by, order_by } = request;
  const statuses = listed(request.status);
  const linked = viewer.sql
    .selectFrom('takedown_events')
    .innerJoin('events', 'events.id', 'takedown_events.event_id')
    .select('takedown_id');
  let query = visibleTakedowns(viewer)
    .selectAll()
    .where((it) => it.and(searchTerms(request.search).map((term) => contains('search_text', term))))
    .orderBy(sort_by === 'status' ? rankOf('status', TakedownStatus.options) : sort_by, order_by)
    .orderBy('id', 'desc');
  if (statuses.length > 0) query = query.where('status', 'in', statuses);
  if (requested) query = query.where(inRange('created_at', requested, viewer.now, time_zone));
  if (completed) query = query.where(inRange('completed_at', completed, viewer.now, time_zone));
  if (event_id) query = query.where('id', 'in', linked.where('event_id', '=', event_id));
  if (incident_id) query = query.where('id', 'in', linked.where('incident_id', '=', incident_id));
  return query;
}

export const listTakedowns = (
  viewer: Viewer & { now: number },
  request: TakedownListRequest,
): Promise<Page<Takedown>> =>
  readPage(matchingTakedowns(viewer, request), request, (rows) => presentTakedowns(viewer, rows));

const presentNotice = (row: Row<'notices'>, approver: string | null): Notice => ({
  id: row.id,
  role: row.role,
  name: row.name,
  address: row.address,
  subject: row.subject,
  body: row.body,
  certificate_ids: readJson(Texts, row.certificate_ids),
  state: row.state,
  delivery: row.delivery,
  approved_by: approver,
  sent_at: toOptionalInstant(row.sent_at),
  ticket: row.ticket,
  reminders: row.reminders,
  next_chase_at: toOptionalInstant(chaseOf(row)),
  failure: row.failure,
  revision: row.revision,
});

export async function getTakedown(
  viewer: Viewer & Pick<UserCommand, 'now' | 'scope'>,
  id: string,
): Promise<TakedownDetail> {
  const { sql, rights } = viewer;
  const row = await findTakedown(viewer, id);
  const [takedown] = await presentTakedowns(viewer, [row]);
  if (!takedown) throw new Error('A takedown was not presented.');
  const notices = await sql
    .selectFrom('notices')
    .selectAll()
    .where('takedown_id', '=', id)
    .orderBy('id')
    .execute();
  const entries = await sql
    .selectFrom('takedown_entries')
    .selectAll()
    .where('takedown_id', '=', id)
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .limit(MOST_ENTRIES)
    .execute();
  const events = await sql
    .selectFrom('takedown_events')
    .innerJoin('events', 'events.id', 'takedown_events.event_id')
    .select(['id', 'incident_id', 'title'])
    .where('takedown_id', '=', allows(rights, read('events')) ? id : '')
    .where(inReadableModule(viewer))
    .orderBy('id')
    .execute();
  const people = [...notices.map((it) => it.approved_by), ...entries.map((it) => it.created_by)];
  const nameOf = await readUserNames(sql, people);
  return {
    ...takedown,
    is_preparing: row.is_prepared === 0 && row.check_at !== null,
    may_approve: row.status === 'requested' && (await mayApprove(viewer)),
    events,
    notices: notices.map((it) => presentNotice(it, nameOf(it.approved_by))),
    evidence: await listEvidence(sql, id),
    timeline: entries.map((it) => ({
      id: it.id,
      kind: it.kind,
      text: it.body,
      by: nameOf(it.created_by),
      at: toInstant(it.created_at),
    })),
  };
}

/** A takedown with several recipients counts for each, since nobody can tell who acted. */
export async function listProviderTimes(viewer: Viewer): Promise<ProviderTime[]> {
  const rows = await visibleTakedowns(viewer)
    .innerJoin('notices', 'notices.takedown_id', 'takedowns.id')
    .select(['name', 'role', 'sent_at', 'offline_since', 'completed_at'])
    .where('sent_at', 'is not', null)
    .where('role', '!=', 'blocklist')
    .execute();
  return [...Map.groupBy(rows, ({ name, role }) => `${role} ${name}`).values()]
    .flatMap((all) => {
      const times = all
        .flatMap(({ sent_at, offline_since, completed_at }) =>
          completed_at ? Math.max((offline_since ?? completed_at) - (sent_at ?? 0), 0) : [],
        )
        .sort((one, other) => one - other);
      const middle = (times.length - 1) / 2;
      const [low = 0, high = 0] = [times[Math.floor(middle)], times[Math.ceil(middle)]];
      const median = times.length > 0 ? Math.round((low + high) / 2) : null;
      return all.slice(0, 1).map(({ name, role }) => ({
        name,
        role,
        median,
        notices: all.length,
        completed: times.length,
      }));
    })
    .sort((one, other) => other.notices - one.notices || one.name.localeCompare(other.name));
}
