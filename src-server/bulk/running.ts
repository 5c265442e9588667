import { BULK_DAYS, type BulkSubject, NOUNS } from '../../src-shared/bulk/bulk.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { count } from '../../src-shared/text/count.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import type { JobRun } from '../jobs/kinds.ts';
import { enqueueJob } from '../jobs/queue.ts';
import type { UserCommand } from '../storage/command.ts';
import { insertRows, newId, readJson, type Row } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import { findBulkEdit, presentBulkEdit } from './queries.ts';
import { Entries, type Entry, type Result, SUBJECTS } from './subject.ts';

type Edit = Row<'bulk_edits'>;

const GONE: Result = { outcome: 'failed', message: 'It is gone, or no longer yours to see.' };

/** Stores a bulk edit and gives its id. One of a single step is done at once; others are jobs. */
export async function startBulkEdit(
  command: UserCommand,
  subject: BulkSubject,
  { comment, ...change }: { comment?: string | undefined },
  steps: Entry[][],
): Promise<string> {
  const total = steps.reduce((sum, { length }) => sum + length, 0);
  const edit = await storeEdit(
    command,
    subject,
    `Change ${count(total, NOUNS[subject])}`,
    steps.length,
    {
      change: JSON.stringify(change),
      secret_comment: comment ?? null,
      undoes: null,
    },
  );
  const batches = steps.map((entries, position) => ({
    bulk_id: edit.id,
    position,
    size: entries.length,
    changed: 0,
    unchanged: 0,
    failed: 0,
    entries: JSON.stringify(entries),
  }));
  await insertRows(command.sql, 'bulk_batches', batches);
  if (steps.length === 1) await runStep(command, edit, 0);
  return edit.id;
}

/** An undo is a bulk edit too, of the records that the first one changed. */
export async function startUndo(
  command: UserCommand,
  subject: BulkSubject,
  id: string,
): Promise<string> {
  const { sql } = command;
  const first = await presentBulkEdit(sql, await findBulkEdit(command, id, subject));
  const objection =
    (first.result === null && 'This bulk edit is still running. Cancel it first.') ||
    (first.undone_by !== null && 'This bulk edit has already been undone.') ||
    (first.undoes !== null && 'An undo cannot be undone.') ||
    (first.changed === 0 && 'This bulk edit changed nothing.');
  if (objection) throw refusal('wrong_state', objection);

  const changed = sql.selectFrom('bulk_batches').where('bulk_id', '=', id).where('changed', '>', 0);
  const steps = await changed.select('position').execute();
  const name = `Undo the change of ${count(first.changed, NOUNS[subject])}`;
  const edit = await storeEdit(command, subject, name, steps.length, {
    change: '{}',
    secret_comment: null,
    undoes: id,
  });
  await sql
    .insertInto('bulk_batches')
    .columns(['bulk_id', 'position', 'size', 'entries', 'changed', 'unchanged', 'failed'])
    .expression(
      changed.select((it) => [
        it.cast(it.val(edit.id), 'text').as('bulk_id'),
        'position',
        'changed as size',
        'entries',
        ...['none_changed', 'none_unchanged', 'none_failed'].map((column) => it.lit(0).as(column)),
      ]),
    )
    .execute();
  if (steps[0] && steps.length === 1) await runStep(command, edit, steps[0].position);
  command.announce('jobs', id);
  return edit.id;
}

async function storeEdit(
  command: UserCommand,
  subject: BulkSubject,
  name: string,
  steps: number,
  what: Pick<Edit, 'change' | 'secret_comment' | 'undoes'>,
): Promise<Edit> {
  const { sql, orgId: org_id, userId: created_by, now: created_at } = command;
  const id = steps > 1 ? await enqueueJob(command, `bulk-${subject}`, name) : newId();
  const edit = { id, org_id, subject, ...what, created_by, created_at };
  await insertRows(sql, 'bulk_edits', [edit]);
  return edit;
}

export async function runBulkEdit({ world, job, step }: JobRun): Promise<void> {
  const sql = world.db.read;
  const edit = await findBulkEdit({ sql, orgId: job.org_id, userId: job.created_by }, job.id);
  const batches = await sql
    .selectFrom('bulk_batches')
    .select(['position', 'changed', 'unchanged', 'failed'])
    .where('bulk_id', '=', edit.id)
    .orderBy('position')
    .execute();
  for (const [index, { position, changed, unchanged, failed }] of batches.entries()) {
    if (changed + unchanged + failed > 0) continue;
    await step((index + 1) / batches.length, (command) => runStep(command, edit, position));
  }
}

async function runStep(command: UserCommand, edit: Edit, position: number): Promise<void> {
  const { sql } = command;
  const key = { bulk_id: edit.id, position };
  const batch = await sql
    .selectFrom('bulk_batches')
    .select('entries')
    .where((it) => it.and(key))
    .executeTakeFirstOrThrow();
  const stored = readJson(Entries, batch.entries);
  const isUndo = edit.undoes !== null;
  const entries: Entry[] = isUndo
    ? stored.flatMap(({ id, undo }) => (undo ? { id, change: undo } : []))
    : stored;
  const results = await SUBJECTS[edit.subject].apply(command, {
    entries: entries.flatMap(({ id, ...entry }) => (id && !entry.outcome ? { id, ...entry } : [])),
    change: JSON.parse(edit.change),
    comment: edit.secret_comment ?? undefined,
    isUndo,
  });
  const tally = { changed: 0, unchanged: 0, failed: 0 };
  const done = entries.map(({ id, source, outcome, message }) => {
    const result = outcome ? { outcome, message } : (results.get(id ?? '') ?? GONE);
    tally[result.outcome] += 1;
    return { id, source, ...result };
  });
  await sql
    .updateTable('bulk_batches')
    .set({ ...tally, entries: JSON.stringify(done) })
    .where((it) => it.and(key))
    .execute();
}

export async function sweepBulkEdits(sql: Sql, now: number): Promise<void> {
  await sql
    .deleteFrom('bulk_edits')
    .where('created_at', '<', now - BULK_DAYS * DAY)
    .execute();
}
