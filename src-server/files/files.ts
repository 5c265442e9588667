import { createHash } from 'node:crypto';
import { notFound } from '../../src-shared/contract/problem.ts';
import type { Viewer } from '../http/handler.ts';
import { LARGE_FILE, releaseBuffers } from '../process/heap.ts';
import type { Command, UserCommand } from '../storage/command.ts';
import { newId, type Row } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';

/**
 * Files live in the database, in chunks, so that one backup holds everything and every process
 * of a team server sees them. A file grows until it is sealed; then it is known by its hash.
 */
export type StoredFile = Row<'files'>;

const CHUNK_BYTES = 1024 * 1024;

export function createFile({ sql, orgId, userId, now }: UserCommand): Promise<StoredFile> {
  return sql
    .insertInto('files')
    .values({ id: newId(), org_id: orgId, size: 0, created_by: userId, created_at: now })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export function findFile(
  { sql, orgId }: Pick<Viewer, 'sql' | 'orgId'>,
  id: string,
): Promise<StoredFile> {
  return sql
    .selectFrom('files')
    .selectAll()
    .where('id', '=', id)
    .where('org_id', '=', orgId)
    .executeTakeFirstOrThrow(() => notFound('File'));
}

/** Adds a chunk at the file's end, which is `start`. Gives the new size. */
export async function writeChunk(
  { sql }: Command,
  file_id: string,
  start: number,
  bytes: Uint8Array,
): Promise<number> {
  const size = start + bytes.length;
  await sql.insertInto('file_chunks').values({ file_id, start, bytes }).execute();
  await sql.updateTable('files').set({ size }).where('id', '=', file_id).execute();
  return size;
}

/** Regroups a stream into chunks of the stored size. */
export async function* inChunks(stream: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let held: Uint8Array[] = [];
  let size = 0;
  for await (const piece of stream) {
    held.push(piece);
    size += piece.length;
    if (size < CHUNK_BYTES) continue;
    let bytes = Buffer.concat(held);
    for (; bytes.length >= CHUNK_BYTES; bytes = bytes.subarray(CHUNK_BYTES)) {
      yield bytes.subarray(0, CHUNK_BYTES);
    }
    held = [bytes];
    size = bytes.length;
  }
  if (size > 0) yield Buffer.concat(held);
}

export async function* readFile(sql: Sql, file: StoredFile): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < file.size;) {
    const { bytes } = await sql
      .selectFrom('file_chunks')
      .select('bytes')
      .where('file_id', '=', file.id)
      .where('start', '=', start)
      .executeTakeFirstOrThrow();
    start += bytes.length;
    yield bytes;
    if (start > LARGE_FILE) releaseBuffers();
  }
}

export async function hashFile(sql: Sql, file: StoredFile): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of readFile(sql, file)) hash.update(chunk);
  return hash.digest('hex');
}

/** Seals a file. If the organisation already has these bytes, gives that earlier file instead. */
export async function sealFile(
  { sql }: Command,
  file: StoredFile,
  sha256: string,
): Promise<StoredFile> {
  const earlier = await sql
    .selectFrom('files')
    .selectAll()
    .where('org_id', '=', file.org_id)
    .where('sha256', '=', sha256)
    .executeTakeFirst();
  if (earlier) return earlier;
  await sql.updateTable('files').set({ sha256 }).where('id', '=', file.id).execute();
  return { ...file, sha256 };
}
