import { messageOf } from '../../src-shared/contract/errors.ts';
import { hasCode, Refusal } from '../../src-shared/contract/problem.ts';
import { type ImportWarning, ReadOptions } from '../../src-shared/imports/import.ts';
import { findFile, hashFile, readFile, type StoredFile } from '../files/files.ts';
import { openFile } from '../intake/formats.ts';
import { isSensitive } from '../intake/secrets.ts';
import { isIntel } from '../intel/records.ts';
import { concludeIntake, type Review } from '../intel/relevance/review.ts';
import type { JobRun } from '../jobs/kinds.ts';
import { readAhead } from '../jobs/read-ahead.ts';
import { isRecordAtFault } from '../storage/faults.ts';
import { readJson, type Row } from '../storage/rows.ts';
import {
  type Batch,
  BATCH_RECORDS,
  inBatches,
  INTEL_BATCH_RECORDS,
  storeBatch,
} from './batches.ts';
import { listMappings } from './mappings.ts';
import { noteOutcome, noteUnreadable, type Report } from './outcome.ts';
import { repeatKeyOf, settleAsRepeat } from './repeats.ts';
import { emptySecretFiles, markAsSecret, sealUpload } from './secret-files.ts';

export async function runImport(run: JobRun): Promise<void> {
  const { id } = run.job;
  try {
    const report = await importFile(run);
    await run.step(1, (command) => noteOutcome(command, id, report));
  } catch (error) {
    if (hasCode(error, 'unreadable_file', 'ambiguous_dates', 'too_large'))
      await run.step(0, (command) => noteUnreadable(command, id, messageOf(error)));
    throw error;
  }
}

/** Reads the file from its start, and stores what earlier attempts had not. */
async function importFile(run: JobRun): Promise<Report> {
  const { world, job, step } = run;
  const sql = world.db.read;
  const stored = await sql
    .selectFrom('imports')
    .selectAll()
    .where('id', '=', job.id)
    .executeTakeFirstOrThrow();
  const file = await seal(run, await findFile({ sql, orgId: job.org_id }, stored.file_id));

  let progress = 0;
  async function* bytes(): AsyncGenerator<Uint8Array> {
    let position = 0;
    for await (const chunk of readFile(sql, file)) {
      progress = position / file.size;
      position += chunk.length;
      yield chunk;
    }
  }
  const save = (at: number, change: Partial<Row<'imports'>>): Promise<unknown> =>
    step(at, (command) =>
      command.sql.updateTable('imports').set(change).where('id', '=', job.id).execute(),
    );
  const given = readJson(ReadOptions, stored.options);
  const saved = await listMappings({ sql, orgId: job.org_id });
  const { format, modules, holdsSecrets, isDated, readings, asTable } = await openFile(
    bytes,
    given,
    saved,
  );
  // What a saved mapping said is kept, so that a later attempt reads as this one does.
  const options = JSON.stringify(asTable?.options ?? given);
  await save(job.progress, { format, source: stored.source || format, options });

  const key = repeatKeyOf(file.sha256, options);
  const report = { covers: modules, scanKey: isDated ? file.sha256 : null };
  if (stored.read === 0 && (await step(0, (command) => settleAsRepeat(command, job.id, key))))
    return report;

  const warnings: ImportWarning[] = [];
  // An earlier attempt may have stored intelligence, and stopped before it was matched.
  let intel = stored.intel > 0 ? { hasCves: true } : null;
  const size = (): number =>
    (intel ? INTEL_BATCH_RECORDS : BATCH_RECORDS)[world.db.demand(job.org_id)];
  const batches = readAhead(inBatches(readings, { skip: stored.read, size, warnings }));
  const origin = {
    source: format,
    importId: job.id,
    acquiredAt: file.created_at,
    keyring: world.keyring,
    // SQLite's statements run on this thread, which leaves it no time to spare.
    ...(world.db.kind === 'postgres' && { whileStoring: batches.prepareNext }),
  };
  async function store(batch: Batch): Promise<void> {
    try {
      await step(progress, (command) => storeBatch(command, origin, batch, 'invalid'));
    } catch (error) {
      const [only] = batch;
      if (!only || !isRecordAtFault(error)) throw error;
      if (batch.length > 1) {
        for (const reading of batch) await store([reading]);
        return;
      }
      const failure = { line: only.line, reason: `The database refused it: ${messageOf(error)}` };
      await step(progress, (command) => storeBatch(command, origin, [failure], 'failed'));
    }
  }
  let isMarked = false;
  async function mark(): Promise<void> {
    await step(progress, (command) => markAsSecret(command, [stored.file_id, file.id]));
    isMarked = true;
  }
  if (holdsSecrets) await mark();
  const saveWarnings = async (): Promise<unknown> =>
    warnings.length > 0 && save(progress, { warnings: JSON.stringify(warnings) });
  const review: Review = {
    sql,
    origin,
    orgId: job.org_id,
    step: (work) =>
      step(progress, async (command) => {
        const opened = await work(command);
        const own = command.sql.updateTable('imports').where('id', '=', job.id);
        await own.set((it) => ({ incidents: it('incidents', '+', opened) })).execute();
      }),
  };
  const conclude = async (): Promise<unknown> => intel && concludeIntake(review, intel.hasCves);
  try {
    for await (const batch of batches.items) {
      if (!isMarked && batch.some((it) => 'record' in it && isSensitive(it.record))) await mark();
      await store(batch);
      const kinds = batch.flatMap((it) =>
        'record' in it && isIntel(it.record) ? it.record.kind : [],
      );
      if (kinds.length > 0)
        intel = { hasCves: intel?.hasCves === true || kinds.includes('vulnerability') };
    }
  } catch (error) {
    if (error instanceof Refusal) await saveWarnings().then(conclude);
    throw error;
  }
  await conclude();
  await saveWarnings();
  if (isMarked) await step(progress, (command) => emptySecretFiles(command, job.id));
  return report;
}

/** A file that has been imported before keeps that first time, which dates its undated records. */
async function seal({ world, job, step }: JobRun, upload: StoredFile): Promise<StoredFile> {
  if (upload.sha256) return upload;
  const sha256 = await hashFile(world.db.read, upload);
  return step(0, async (command) => {
    const file = await sealUpload(command, upload, sha256);
    await command.sql
      .updateTable('imports')
      .set({ file_id: file.id })
      .where('id', '=', job.id)
      .execute();
    return file;
  });
}
