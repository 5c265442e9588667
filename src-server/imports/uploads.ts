import { LIMITS } from '../../src-shared/contract/limits.ts';
import { invalidField, refusal } from '../../src-shared/contract/problem.ts';
import { importTooLarge } from '../../src-shared/imports/upload.ts';
import { findFile, inChunks, writeChunk } from '../files/files.ts';
import type { OrgContext } from '../http/handler.ts';
import { LARGE_FILE, releaseBuffers } from '../process/heap.ts';
import { type Command, runCommand } from '../storage/command.ts';

/** Stores a request's body from an offset on, a chunk to a transaction. */
export async function receiveUpload(
  context: Omit<OrgContext, 'command'>,
  id: string,
  offset: number,
  body: AsyncIterable<Uint8Array>,
): Promise<{ id: string; size: number }> {
  const declared = Number(context.request.headers['content-length'] ?? 0);
  if (offset + declared > LIMITS.importBytes) throw importTooLarge();
  await findFile(context, id);
  let start = offset;
  for await (const chunk of inChunks(body)) {
    if (start + chunk.length > LIMITS.importBytes) throw importTooLarge();
    await runCommand(context.world, context, (command) => receiveChunk(command, id, start, chunk));
    start += chunk.length;
    if (start > LARGE_FILE) releaseBuffers();
  }
  return { id, size: (await findFile(context, id)).size };
}

/** An upload only grows. A chunk that it already holds may come again, as after a lost answer. */
async function receiveChunk(
  command: Command,
  id: string,
  start: number,
  chunk: Buffer,
): Promise<void> {
  const { sql, orgId } = command;
  const file = await findFile(command, id);
  if (start !== file.size) {
    const held = await sql
      .selectFrom('file_chunks')
      .select('bytes')
      .where('file_id', '=', id)
      .where('start', '=', start)
      .executeTakeFirst();
    if (held && chunk.equals(held.bytes)) return;
    throw invalidField('offset', `The next part starts at ${file.size}.`);
  }
  const imports = sql.selectFrom('imports').select('id').where('org_id', '=', orgId);
  if (file.sha256 || (await imports.where('file_id', '=', id).executeTakeFirst())) {
    throw refusal('wrong_state', 'This upload has been imported and can no longer change.');
  }
  await writeChunk(command, id, start, chunk);
}
