import { refusalOf } from '../../src-shared/access/rights.ts';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { Refusal } from '../../src-shared/contract/problem.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { ReadOptions } from '../../src-shared/imports/import.ts';
import type { Origin } from '../events/commands.ts';
import { findFile, hashFile, readFile, type StoredFile } from '../files/files.ts';
import type { Reading } from '../intake/format.ts';
import { openFile } from '../intake/formats.ts';
import { takeInEvents } from '../intake/pipeline.ts';
import { isSensitive } from '../intake/secrets.ts';
import type { JobRun } from '../jobs/kinds.ts';
import type { Command } from '../storage/command.ts';
import { isRecordAtFault } from '../storage/faults.ts';
import { insertRows, readJson } from '../storage/rows.ts';
import type { Demand } from '../storage/store.ts';
import { emptySecretFiles, markAsSecret, sealUpload } from './secret-files.ts';

/** Large batches are quicker, but an edit made during an import waits for one. */
const BATCH_RECORDS: Record<Demand, number> = { idle: 1000, unknown: 400, busy: 150 };
const BATCH_CHARACTERS = 8 * 1024 * 1024;

/** Reads the file from its start, and stores what earlier attempts had not. */
export async function runImport(run: JobRun): Promise<void> {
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
  const { format, holdsSecrets, readings } = await openFile(
    bytes,
    readJson(ReadOptions, stored.options),
  );
  await step(job.progress, (command) =>
    command.sql.updateTable('imports').set({ format }).where('id', '=', job.id).execute(),
  );

  const { keyring } = world;
  const origin = { source: format, importId: job.id, acquiredAt: file.created_at, keyring };
  async function store(batch: Reading[]): Promise<void> {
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
  const batchSize = (): number => BATCH_RECORDS[world.db.demand()];
  for await (const batch of inBatches(readings, stored.read, batchSize)) {
    if (!isMarked && batch.some((it) => 'record' in it && isSensitive(it.record))) await mark();
    await store(batch);
  }
  if (isMarked) await step(progress, (command) => emptySecretFiles(command, job.id));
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

/** The records before any damage are given out before the damage is reported. */
async function* inBatches(
  readings: AsyncIterable<Reading> | Reading[],
  skip: number,
  batchSize: () => number,
): AsyncGenerator<Reading[]> {
  let batch: Reading[] = [];
  let size = 0;
  let seen = 0;
  try {
    for await (const reading of readings) {
      if ((seen += 1) <= skip) continue;
      batch.push(reading);
      if ('record' in reading) {
        const { evidence, secrets } = reading.record;
        for (const { text } of evidence) size += text.length;
        for (const text of Object.values(secrets)) size += text.length;
      }
      if (batch.length < batchSize() && size < BATCH_CHARACTERS) continue;
      yield batch;
      batch = [];
      size = 0;
    }
  } catch (error) {
    if (error instanceof Refusal && batch.length > 0) yield batch;
    throw error;
  }
  if (batch.length > 0) yield batch;
}

function withinRights(command: Command, reading: Reading): Reading {
  if (!('record' in reading)) return reading;
  const { module } = reading.record;
  const refused = refusalOf(command, write(module));
  return refused
    ? { line: reading.line, reason: `${MODULE_NAMES[module]}: ${refused.message}` }
    : reading;
}

async function storeBatch(
  command: Command,
  origin: Origin & { importId: string },
  readings: Reading[],
  refusedAs: 'invalid' | 'failed',
): Promise<void> {
  const batch = readings.map((reading) => withinRights(command, reading));
  const records = batch.flatMap((reading) => ('record' in reading ? [reading.record] : []));
  const taken = await takeInEvents(command, origin, records);
  const { read } = await command.sql
    .updateTable('imports')
    .set((it) => ({
      read: it('read', '+', batch.length),
      created: it('created', '+', taken.created),
      duplicate: it('duplicate', '+', taken.duplicate),
      incidents: it('incidents', '+', taken.incidents),
      [refusedAs]: it(refusedAs, '+', batch.length - records.length),
    }))
    .where('id', '=', origin.importId)
    .returning('read')
    .executeTakeFirstOrThrow();
  const refusals = batch.flatMap((reading, index) => {
    if ('record' in reading) return [];
    const reason = reading.reason.replaceAll('\0', '');
    return {
      import_id: origin.importId,
      position: read - batch.length + index,
      line: reading.line,
      reason,
    };
  });
  await insertRows(command.sql, 'import_refusals', refusals);
}
