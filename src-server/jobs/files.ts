import { PassThrough, Readable, type Writable } from 'node:stream';
import { notFound, Refusal, refusal } from '../../src-shared/contract/problem.ts';
import { CONTENT_TYPES, extensionOf } from '../../src-shared/downloads/file-name.ts';
import { isFinished } from '../../src-shared/jobs/calls.ts';
import {
  createFile,
  findFile,
  hashFile,
  inChunks,
  readFile,
  sealFile,
  writeChunk,
} from '../files/files.ts';
import type { OrgContext } from '../http/handler.ts';
import type { Row } from '../storage/rows.ts';
import { type JobRun, requireJobRight } from './kinds.ts';
import { presentJob } from './queue.ts';

/** Stores what `write` writes as the job's file. An attempt that stops leaves one to be swept. */
export async function saveJobFile(
  { world, job, step }: JobRun,
  progress: () => number,
  write: (output: Writable) => Promise<void>,
): Promise<void> {
  const sql = world.db.read;
  const { id: fileId } = await step(0, createFile);
  const output = new PassThrough();
  write(output).catch((error: Error) => output.destroy(error));
  let size = 0;
  for await (const chunk of inChunks(output)) {
    size = await step(progress(), (command) => writeChunk(command, fileId, size, chunk));
  }
  const written = await findFile({ sql, orgId: job.org_id }, fileId);
  const sha256 = await hashFile(sql, written);
  await step(1, async (command) => {
    const { id: file_id } = await sealFile(command, written, sha256);
    await command.sql.updateTable('jobs').set({ file_id }).where('id', '=', job.id).execute();
  });
}

/** A file holds what its maker could see, so nobody else gets it. Answers 202 until it is made. */
export async function sendJobFile(context: OrgContext, row: Row<'jobs'>): Promise<void> {
  const { sql, reply } = context;
  const { scopeRights } = context.actor.principal;
  const sawMore = scopeRights !== null && JSON.stringify(scopeRights) !== row.scope_rights;
  if (row.created_by !== context.userId || sawMore) throw notFound('File');
  requireJobRight(row.kind, context.access, context.actor.principal);
  const job = presentJob(row);
  if (!isFinished(job)) return void reply.code(202).header('retry-after', 1).send(job);
  if (job.problem) throw new Refusal(job.problem, 422);
  if (job.state === 'cancelled') throw refusal('wrong_state', 'This job was cancelled.');

  if (!row.file_id) throw refusal('not_found', 'This job made no file, or it is no longer kept.');
  const file = await findFile(context, row.file_id);
  const plainName = job.name.replace(/[^ -~]|["\\]/gu, '_');
  const encodedName = encodeURIComponent(job.name).replaceAll('(', '%28').replaceAll(')', '%29');
  void reply
    .type(CONTENT_TYPES[extensionOf(job.name)] ?? 'application/octet-stream')
    .header('content-length', file.size)
    .header(
      'content-disposition',
      `attachment; filename="${plainName}"; filename*=UTF-8''${encodedName}`,
    )
    .send(Readable.from(readFile(sql, file), { objectMode: false }));
}
