import { LIMITS } from '../../src-shared/contract/limits.ts';
import { invalidField, refusal } from '../../src-shared/contract/problem.ts';
import { importTooLarge } from '../../src-shared/imports/upload.ts';
import { findFile, inChunks, writeChunk } from '../files/files.ts';
import type { OrgContext } from '../http/handler.ts';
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
  let { size } = await findFile(context, id);
  let start = offset;
  for await (const chunk of inChunks(body)) {
    if (start + chunk.length > LIMITS.importBytes) throw importTooLarge();
    size = start = await runCommand(context.world, context, async (command) => {
      await requireOpenAt(command, id, start);
      return writeChunk(command, id, start, chunk);
    });
  }
  return { id, size };
}

async function requireOpenAt(command: Command, id: string, offset: number): Promise<void> {
  const { sql, orgId } = command;
  const file = await findFile(command, id);
  const imports = sql.selectFrom('imports').select('id').where('org_id', '=', orgId);
  if (file.sha256 || (await imports.where('file_id', '=', id).executeTakeFirst())) {
    throw refusal('wrong_state', 'This upload has been imported and can no longer change.');
  }
  if (offset === file.size) return;
  const chunks = sql.selectFrom('file_chunks').select('start').where('file_id', '=', id);
  if (await chunks.where('start', '=', offset).executeTakeFirst()) return;
  throw invalidField('offset', `The next part starts at ${file.size}.`);
}
