import { hasTimeline } from '../../src-shared/comments/comment.ts';
import { incidentDisplayId } from '../../src-shared/incidents/incident.ts';
import type {
  Notification,
  NotificationKind,
} from '../../src-shared/notifications/notification.ts';
import { purchaseDisplayId } from '../../src-shared/purchases/purchase.ts';
import { takedownDisplayId } from '../../src-shared/takedowns/takedown.ts';
import { count } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { readUserNames } from '../members/queries.ts';
import type { Sql } from '../storage/store.ts';
import { type Bundle, latestOf } from './inbox.ts';

/** `what` is a record's name, or a number of records. */
const HEADLINES: Record<NotificationKind, (what: string, who: string) => string> = {
  p0: (what) => `New P0: ${what}`,
  assigned: (what, who) => `${who} assigned ${what} to you`,
  mentioned: (what, who) => `${who} mentioned you on ${what}`,
  escalated: (what) => `Escalated to you: ${what}`,
  due: (what) => `The wait has ended for ${what}`,
  'hand-over': (_what, who) => `${who} has a hand-over for you`,
  answered: (what, who) => `${who} answered ${what} for the vendor`,
  baseline: () => 'The first scan has finished',
  coverage: () => 'A source has failed or gone silent',
  'takedown-approval': (_what, who) => `${who} asks you to approve a takedown`,
  'takedown-stalled': () => 'A takedown needs chasing',
  'takedown-back': () => 'A site that was taken down is back',
  'purchase-approval': (_what, who) => `${who} asks you to approve a purchase`,
  'purchase-wanted': () => 'A customer asks for a purchase',
  'purchase-ended': () => 'A purchase that you asked for has ended',
  'certificate-expiry': () => 'A takedown certificate is about to expire',
};

/** For the kinds that are about no incident or event. */
const PATHS: Partial<Record<NotificationKind, string>> = {
  'hand-over': '/hand-over',
  coverage: '/coverage',
  baseline: '/scans',
  'takedown-approval': '/takedowns',
  'takedown-stalled': '/takedowns',
  'takedown-back': '/takedowns',
  'purchase-approval': '/purchases',
  'purchase-wanted': '/purchases',
  'purchase-ended': '/purchases',
  'certificate-expiry': '/takedown-certificates',
};

/** The list that holds a flood's records. */
const LISTS: Partial<Record<NotificationKind, string>> = {
  p0: 'priority:P0',
  assigned: 'assignee:me',
};

export async function presentInbox(sql: Sql, bundles: Bundle[]): Promise<Notification[]> {
  if (bundles.length === 0) return [];
  const ids = ['', ...bundles.flatMap(({ first }) => first.subject_id ?? [])];
  const [incidents, events, takedowns, purchases, nameOf] = await Promise.all([
    sql.selectFrom('incidents').select(['id', 'number', 'title']).where('id', 'in', ids).execute(),
    sql.selectFrom('events').select(['id', 'title']).where('id', 'in', ids).execute(),
    sql
      .selectFrom('takedowns')
      .select(['id', 'number', 'suspect_url as title'])
      .where('id', 'in', ids)
      .execute(),
    sql
      .selectFrom('purchases')
      .select(['id', 'number', 'listing as title'])
      .where('id', 'in', ids)
      .execute(),
    readUserNames(
      sql,
      bundles.map(({ first }) => first.actor_id),
    ),
  ]);
  const records = new Map<string | null, { name: string; title: string }>([
    ...incidents.map((it) => [it.id, { ...it, name: incidentDisplayId(it.number) }] as const),
    ...events.map((it) => [it.id, { ...it, name: 'an event' }] as const),
    ...takedowns.map((it) => [it.id, { ...it, name: takedownDisplayId(it.number) }] as const),
    ...purchases.map((it) => [it.id, { ...it, name: purchaseDisplayId(it.number) }] as const),
  ]);

  return bundles.flatMap((bundle) => {
    const { access, first, rows } = bundle;
    const total = rows.reduce((sum, row) => sum + row.total, 0);
    const subjectId = rows.length === 1 ? first.subject_id : null;
    const record = records.get(subjectId);
    if (subjectId && !record) return [];
    const isOneActor = rows.every((row) => row.actor_id === first.actor_id);
    const who = isOneActor ? (nameOf(first.actor_id) ?? 'Picket') : 'Colleagues';
    const what = record?.name ?? count(total, first.subject_kind ?? 'incident');
    return {
      id: first.id,
      kind: first.kind,
      org_id: access.org_id,
      org_name: access.organization.name,
      total,
      headline: HEADLINES[first.kind](what, who),
      detail: record ? displayEvidence(record.title) : null,
      route: routeOf(bundle, subjectId),
      is_read: rows.every((row) => row.total_read === row.total),
      updated_at: toInstant(latestOf(bundle)),
    };
  });
}

function routeOf({ first: { kind, subject_kind, org_id } }: Bundle, id: string | null): string {
  if (PATHS[kind]) return `${PATHS[kind]}?org=${org_id}`;
  const list = `/${subject_kind ?? 'incident'}s`;
  if (id && subject_kind && hasTimeline(subject_kind)) return `${list}?org=${org_id}&open=${id}`;
  if (id) return `${list}/${id}?org=${org_id}`;
  const q = LISTS[kind];
  return `${list}?${new URLSearchParams({ org: org_id, ...(q && { q }) }).toString()}`;
}
