import type { Access } from '../../src-shared/access/access.ts';
import { allows } from '../../src-shared/access/rights.ts';
import { type PageKey, read } from '../../src-shared/contract/permissions.ts';
import {
  MOST_TOLD_SINGLY,
  NOTIFICATION_DAYS,
} from '../../src-shared/notifications/notification.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { accessOrNull } from '../access/access.ts';
import { audienceOf, readableComments } from '../comments/reading.ts';
import type { UserContext } from '../http/handler.ts';
import type { Row } from '../storage/rows.ts';
import { FLOOD_GAP } from './notify.ts';

const MOST_ROWS = 1000;
const MOST_SHOWN = 100;

type Received = Row<'notifications'> & { total_read: number | null };

/** What is told as one notification: a row, or the rows of a flood. */
export interface Bundle {
  access: Access;
  first: Received;
  rows: Received[];
}

/** What the user may know of as their rights now stand, the latest first. */
export async function readInbox(context: UserContext): Promise<Bundle[]> {
  const byOrganisation = Map.groupBy(await readRows(context), (row) => row.org_id);
  const bundles: Bundle[] = [];
  for (const [orgId, rows] of byOrganisation) {
    const access = await accessOrNull(context.sql, context.now, context.actor.principal, orgId);
    if (!access || access.via === 'partner') continue;
    const known = await keepKnowable(context, access, rows);
    for (const alike of Map.groupBy(known, (it) => `${it.kind} ${it.subject_kind}`).values())
      bundles.push(...bundle(access, alike));
  }
  return bundles.toSorted((one, other) => latestOf(other) - latestOf(one)).slice(0, MOST_SHOWN);
}

export const latestOf = ({ rows }: Pick<Bundle, 'rows'>): number =>
  Math.max(...rows.map((row) => row.updated_at));

function readRows({ sql, now, actor }: UserContext): Promise<Received[]> {
  const { userId, providerRole } = actor.principal;
  const seats = sql.selectFrom('memberships').select('org_id').where('user_id', '=', userId);
  const organisations = sql
    .selectFrom('organisations')
    .select('id')
    .where('watched_by', 'is', null);
  const primaries = organisations.where((it) =>
    it('id', 'in', seats).or('mssp_org_id', 'in', seats),
  );
  const reach = providerRole
    ? organisations
    : organisations.where((it) => it('id', 'in', primaries).or('parent_id', 'in', primaries));
  // Of vendors and peers, people hear only what is addressed to them.
  const watched = sql.selectFrom('organisations').select('id').where('watched_by', 'in', reach);
  return sql
    .selectFrom('notifications')
    .leftJoin('notification_reads as seen', (join) =>
      join.onRef('notification_id', '=', 'notifications.id').on('seen.user_id', '=', userId),
    )
    .selectAll('notifications')
    .select('seen.total as total_read')
    .where('updated_at', '>', now - NOTIFICATION_DAYS * DAY)
    .where('org_id', 'in', reach.unionAll(watched))
    .where((it) =>
      it('notifications.user_id', '=', userId).or(
        it('notifications.user_id', 'is', null).and('org_id', 'not in', watched),
      ),
    )
    .where((it) => it('actor_id', 'is', null).or('actor_id', '!=', userId))
    .orderBy('updated_at', 'desc')
    .orderBy('notifications.id', 'desc')
    .limit(MOST_ROWS)
    .execute();
}

const PAGES: Partial<Record<Received['kind'], PageKey>> = {
  coverage: 'imports',
  baseline: 'scans',
  'takedown-approval': 'takedowns',
  'takedown-stalled': 'takedowns',
  'takedown-back': 'takedowns',
  'purchase-approval': 'purchases',
  'purchase-wanted': 'purchases',
  'purchase-ended': 'purchases',
  'certificate-expiry': 'takedowns',
};

const pageOf = ({ kind, subject_kind }: Received): PageKey =>
  PAGES[kind] ?? `${subject_kind ?? 'incident'}s`;

async function keepKnowable(
  { sql, actor }: UserContext,
  access: Access,
  rows: Received[],
): Promise<Received[]> {
  const { rights, org_id: orgId } = access;
  const permitted = rows.filter(
    (row) => allows(rights, read(pageOf(row))) && (!row.module || allows(rights, read(row.module))),
  );
  const commentIds = permitted.flatMap((row) => row.comment_id ?? []);
  if (commentIds.length === 0) return permitted;
  const audience = await audienceOf({ sql, orgId, userId: actor.user.id, access, actor });
  const comments = await readableComments(sql, audience)
    .select('id')
    .where('id', 'in', commentIds)
    .where('deleted_at', 'is', null)
    .execute();
  const readable = new Set<string | null>([null, ...comments.map(({ id }) => id)]);
  return permitted.filter((row) => readable.has(row.comment_id));
}

/** Rows that follow each other closely are a run, and a long run is a flood. */
function bundle(access: Access, alike: Received[]): Bundle[] {
  const runs: Received[][] = [];
  let quietFrom = -Infinity;
  for (const row of alike.toSorted(
    (one, other) => one.created_at - other.created_at || (one.id < other.id ? -1 : 1),
  )) {
    if (row.created_at > quietFrom + FLOOD_GAP) runs.push([]);
    runs.at(-1)?.push(row);
    quietFrom = Math.max(quietFrom, row.updated_at);
  }
  return runs.flatMap((rows) => {
    const [first] = rows;
    const total = rows.reduce((sum, row) => sum + row.total, 0);
    return first && total > MOST_TOLD_SINGLY
      ? [{ access, first, rows }]
      : rows.toReversed().map((row) => ({ access, first: row, rows: [row] }));
  });
}
