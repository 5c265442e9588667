import type { Api } from '../client/api.ts';
import { LIMITS } from '../contract/limits.ts';
import { refusal, type Refusal } from '../contract/problem.ts';
import { formatBytes } from '../text/count.ts';

const PART_BYTES = 4 * 1024 * 1024;

export const importTooLarge = (): Refusal =>
  refusal(
    'too_large',
    `An import holds at most ${formatBytes(LIMITS.importBytes)} unpacked. Split the file.`,
  );

/** Uploads a file a part at a time, so that memory stays flat. Gives the upload's id. */
export async function uploadFile(
  api: Api<'startUpload' | 'continueUpload'>,
  file: Blob,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (share: number) => void } = {},
): Promise<string> {
  if (file.size > LIMITS.importBytes) throw importTooLarge();
  const partAt = async (offset: number): Promise<Uint8Array<ArrayBuffer>> =>
    new Uint8Array(await file.slice(offset, offset + PART_BYTES).arrayBuffer());

  const { id } = await api('startUpload', { body: await partAt(0) });
  for (let offset = PART_BYTES; offset < file.size; offset += PART_BYTES) {
    if (signal?.aborted) throw refusal('cancelled', 'Cancelled');
    onProgress?.(offset / file.size);
    await api('continueUpload', { params: { id }, query: { offset }, body: await partAt(offset) });
  }
  return id;
}
