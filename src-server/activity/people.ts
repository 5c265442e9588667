import { type SelectQueryBuilder, sql as raw } from 'kysely';
import { allows } from '../../src-shared/access/rights.ts';
import type { SubjectKind } from '../../src-shared/activity/activity.ts';
import type { ActivityFilter, UserActivity } from '../../src-shared/activity/calls.ts';
import { CommentSubject, hasTimeline } from '../../src-shared/comments/comment.ts';
import { type MenuKey, read } from '../../src-shared/contract/permissions.ts';
import { incidentDisplayId } from '../../src-shared/incidents/incident.ts';
import { purchaseDisplayId } from '../../src-shared/purchases/purchase.ts';
import { takedownDisplayId } from '../../src-shared/takedowns/takedown.ts';
import { inReadableModule } from '../access/modules.ts';
import { type Audience, readableActivity } from '../comments/reading.ts';
import { presentTrail } from '../comments/trail.ts';
import type { Viewer } from '../http/handler.ts';
import { readUserNames } from '../members/queries.ts';
import { findRules } from '../rules/visible.ts';
import { contains, escapeLike, searchTerms } from '../storage/queries.ts';
import type { Row } from '../storage/rows.ts';
import type { Schema } from '../storage/schema.ts';
import { describeActivity } from './wording.ts';

type Entries = SelectQueryBuilder<Schema, 'activities', Row<'activities'>>;

/** An entry is shown only to someone who may read what it is about. */
const NEEDS: [SubjectKind, MenuKey][] = [
  ['incident', 'incidents'],
  ['event', 'events'],
  ['asset', 'assets'],
  ['scan', 'scans'],
  ['vendor', 'vendors'],
  ['peer', 'vendors'],
  ['takedown', 'takedowns'],
  ['lookalike', 'fake-domains'],
  ['purchase', 'purchases'],
  ['intel', 'intel'],
  ['rule', 'rules'],
  ['suppression', 'rules'],
  ['nexus', 'nexus'],
  ['report', 'reports'],
  ['dashboard', 'dashboards'],
];

/** What people did in an organisation, as opposed to what Picket did. */
export function activityOfPeople(
  viewer: Viewer,
  audience: Audience,
  filter: ActivityFilter,
): Entries {
  const { sql, orgId, rights } = viewer;
  const hidden = NEEDS.filter(([, menu]) => !allows(rights, read(menu))).map(([kind]) => kind);
  let query = readableActivity(sql, audience)
    .selectAll()
    .where('org_id', '=', orgId)
    .where('user_id', 'is not', null);
  for (const kind of CommentSubject.options) {
    const readable = sql
      .selectFrom(`${kind}s`)
      .select('id')
      .where('id', '=', raw.ref<string>('activities.subject_id'))
      .where(inReadableModule(viewer));
    // Entries about a takedown's settings and certificates name no takedown.
    const isOther = hasTimeline(kind) ? raw<boolean>`comment_id is null` : raw<boolean>`1 = 0`;
    query = query.where((it) =>
      it.or([it('subject_kind', '!=', kind), isOther, it.exists(readable)]),
    );
  }
  if (hidden.length > 0) query = query.where('subject_kind', 'not in', hidden);
  if (filter.user_id) query = query.where('user_id', '=', filter.user_id);
  for (const term of searchTerms(filter.search)) {
    const people = sql
      .selectFrom('users')
      .select('users.id')
      .where((it) => it.or([contains('sort_name', term), contains('email', term)]));
    const numbered = sql
      .selectFrom('incidents')
      .select('incidents.id')
      .where('incidents.org_id', '=', orgId)
      .where('number', '=', Number(/^inc-?(\d{1,9})$/.exec(term)?.[1] ?? -1));
    query = query.where((it) =>
      it.or([
        it('user_id', 'in', people),
        it('subject_id', 'in', people),
        it('subject_id', 'in', numbered),
        raw<boolean>`lower(action || ' ' || subject_kind || ' ' || details)
          like ${`%${escapeLike(term)}%`} escape '\\'`,
      ]),
    );
  }
  return query.orderBy('created_at', filter.order_by).orderBy('id', filter.order_by);
}

const DISPLAY_IDS = [
  ['incident', incidentDisplayId],
  ['takedown', takedownDisplayId],
  ['purchase', purchaseDisplayId],
] as const;

export async function presentActivity(
  viewer: Viewer,
  audience: Audience,
  rows: Row<'activities'>[],
): Promise<UserActivity[]> {
  const { sql } = viewer;
  const about = (kind: SubjectKind): string[] => [
    '',
    ...rows.filter((row) => row.subject_kind === kind).map((row) => row.subject_id),
  ];
  const nameOf = await readUserNames(sql, about('user'));
  const names = new Map<string, string>();
  for (const [kind, displayId] of DISPLAY_IDS) {
    const records = sql
      .selectFrom(`${kind}s`)
      .select(['id', 'number'])
      .where('id', 'in', about(kind));
    for (const { id, number } of await records.execute()) names.set(id, displayId(number));
  }
  // Looked up and not logged, because a private rule's title is not for every reader of the log.
  if (rows.some((row) => row.subject_kind === 'rule')) {
    for (const { id, definition } of await findRules(viewer, about('rule')))
      names.set(id, `Rule ${definition.title}`);
  }
  const entries = await presentTrail(sql, audience, rows);
  return entries.flatMap(({ comment_facts: _facts, ...entry }, at) => {
    const row = rows[at];
    if (!row) return [];
    const { subject_kind, subject_id } = row;
    const name = entry.details.subject ?? names.get(subject_id) ?? nameOf(subject_id);
    return { ...entry, subject_kind, ...describeActivity({ ...entry, subject_kind }, name) };
  });
}
