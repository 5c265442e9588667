import { allows } from '../../src-shared/access/rights.ts';
import {
  type BulkEdit,
  type BulkRecord,
  type BulkSubject,
  RecordOutcome,
  resultOf,
} from '../../src-shared/bulk/bulk.ts';
import type { Page, Paging } from '../../src-shared/contract/lists.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { notFound } from '../../src-shared/contract/problem.ts';
import { isFinished } from '../../src-shared/jobs/calls.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import type { Viewer } from '../http/handler.ts';
import { presentJob } from '../jobs/queue.ts';
import { readJson, type Row } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import { Entries, type Entry, SUBJECTS } from './subject.ts';

/** It tells what its maker could see, so nobody else finds it. */
export const findBulkEdit = (
  { sql, orgId, userId }: Omit<Viewer, 'rights'>,
  id: string,
  subject?: BulkSubject,
): Promise<Row<'bulk_edits'>> =>
  sql
    .selectFrom('bulk_edits')
    .selectAll()
    .where((it) => it.and({ id, org_id: orgId, created_by: userId, subject }))
    .executeTakeFirstOrThrow(() => notFound('Bulk edit'));

type Counts = Omit<Row<'bulk_batches'>, 'bulk_id' | 'entries'>;

const readCounts = (sql: Sql, id: string): Promise<Counts[]> =>
  sql
    .selectFrom('bulk_batches')
    .select(['position', 'size', 'changed', 'unchanged', 'failed'])
    .where('bulk_id', '=', id)
    .orderBy('position')
    .execute();

export async function presentBulkEdit(sql: Sql, edit: Row<'bulk_edits'>): Promise<BulkEdit> {
  const { id } = edit;
  // The job comes first: once it has ended, the counts are final.
  const row = await sql.selectFrom('jobs').selectAll().where('id', '=', id).executeTakeFirst();
  const job = row ? presentJob(row) : ({ state: 'done', problem: null } as const);
  const batches = await readCounts(sql, id);
  const undo = await sql
    .selectFrom('bulk_edits')
    .select('id')
    .where('undoes', '=', id)
    .executeTakeFirst();
  const sum = (column: keyof Counts): number => batches.reduce((all, it) => all + it[column], 0);
  const tally = {
    total: sum('size'),
    changed: sum('changed'),
    unchanged: sum('unchanged'),
    failed: sum('failed'),
  };
  return {
    id,
    org_id: edit.org_id,
    subject: edit.subject,
    ...tally,
    state: job.state,
    result: isFinished(job) ? resultOf(tally) : null,
    problem: job.problem,
    undoes: edit.undoes,
    undone_by: undo?.id ?? null,
    created_at: toInstant(edit.created_at),
  };
}

/** The counts say which batches hold the page, so only those are read. */
export async function listBulkRecords(
  viewer: Viewer,
  { id: bulk_id, subject }: Row<'bulk_edits'>,
  { page, limit, outcome }: Paging & { outcome?: RecordOutcome | undefined },
): Promise<Page<BulkRecord>> {
  const wanted = outcome ? [outcome] : RecordOutcome.options;
  const [from, to] = [(page - 1) * limit, page * limit];
  const entries: Entry[] = [];
  let total = 0;
  for (const batch of await readCounts(viewer.sql, bulk_id)) {
    const start = total;
    total += wanted.reduce((sum, it) => sum + batch[it], 0);
    if (total === start || total <= from || start >= to) continue;
    const stored = await viewer.sql
      .selectFrom('bulk_batches')
      .select('entries')
      .where((it) => it.and({ bulk_id, position: batch.position }))
      .executeTakeFirstOrThrow();
    const matching = readJson(Entries, stored.entries).filter(
      (it) => !outcome || it.outcome === outcome,
    );
    entries.push(...matching.slice(Math.max(0, from - start), to - start));
  }
  const ids = allows(viewer.rights, read(subject)) ? entries.flatMap(({ id }) => id ?? []) : [];
  const names = await SUBJECTS[subject].namesOf(viewer, ['', ...ids]);
  const items = entries.map((entry) => {
    const name = names.get(entry.id ?? '') ?? null;
    const isHidden = entry.id !== null && name === null;
    return {
      id: isHidden ? null : entry.id,
      name,
      source: entry.source ?? null,
      outcome: entry.outcome ?? 'failed',
      message: isHidden ? null : (entry.message ?? null),
    };
  });
  return { items, total, page, limit };
}
