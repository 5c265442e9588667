import { notFound } from '../../src-shared/contract/problem.ts';
import { RECENT_EVENTS } from '../../src-shared/tags/calls.ts';
import { ROOT_TAG, type Tag } from '../../src-shared/tags/tag.ts';
import { TagTree } from '../../src-shared/tags/tree.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { visibleEvents } from '../events/filter.ts';
import type { Viewer } from '../http/handler.ts';
import { readUserNames } from '../members/queries.ts';
import { readJson, Texts } from '../storage/rows.ts';
import { nodeOf, readTagTree } from './tree.ts';

const MOST_LOOSE_TAGS = 200;

export async function listTags({ sql, orgId }: Viewer, isDeleted = false): Promise<Tag[]> {
  const rows = await sql
    .selectFrom('tags')
    .selectAll()
    .where('org_id', '=', orgId)
    .$if(!isDeleted, (all) => all.where('is_deleted', '=', 0))
    .orderBy('number')
    .execute();
  const nameOf = await readUserNames(
    sql,
    rows.flatMap((row) => [row.created_by, row.updated_by]),
  );
  const tree = new TagTree(
    rows.map((row) => ({
      ...nodeOf(row),
      created_by: nameOf(row.created_by),
      created_at: toInstant(row.created_at),
      updated_by: nameOf(row.updated_by),
      updated_at: toInstant(row.updated_at),
    })),
  );
  return tree
    .under(ROOT_TAG)
    .filter((tag) => tag.is_deleted === isDeleted)
    .map((tag) => ({ ...tag, parent_path: tree.lineOf(tag.parent_id).map(({ name }) => name) }));
}

export async function getTag(viewer: Viewer, id: string): Promise<Tag> {
  const tag = (await listTags(viewer)).find((it) => it.id === id);
  if (!tag) throw notFound('Tag');
  return tag;
}

export async function listLooseTags(viewer: Viewer): Promise<{ name: string; events: number }[]> {
  const { sql, orgId } = viewer;
  const recent = visibleEvents(viewer)
    .select('tags')
    .orderBy('analysed_at', 'desc')
    .limit(RECENT_EVENTS);
  const sets = await sql
    .selectFrom(recent.as('recent'))
    .select(({ fn }) => ['tags', fn.countAll<number>().as('events')])
    .groupBy('tags')
    .orderBy('tags')
    .execute();
  const tree = await readTagTree(sql, orgId);
  const loose = new Map<string, { name: string; events: number }>();
  for (const { tags, events } of sets) {
    for (const name of readJson(Texts, tags).filter((it) => !tree.named(it))) {
      const tally = loose.get(fold(name)) ?? { name, events: 0 };
      loose.set(fold(name), { ...tally, events: tally.events + events });
    }
  }
  return [...loose.values()]
    .sort((one, other) => other.events - one.events || one.name.localeCompare(other.name, 'en'))
    .slice(0, MOST_LOOSE_TAGS);
}
