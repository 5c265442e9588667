import { existsSync, renameSync } from 'node:fs';
import { mkdir, open, rm } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, systemCodeOf } from '../../src-shared/contract/errors.ts';
import { refusal, Refusal } from '../../src-shared/contract/problem.ts';
import { type Download, isUnderWay, type Shelf } from '../../src-shared/downloads/download.ts';

export const partialPath = (folder: string, { name, id }: Download): string =>
  path.join(folder, `${name}.${id.slice(-8)}.part`);

/** Streams files into a folder. One has its real name only once it is whole and on disk. */
export const diskShelf = (folder: string): Shelf => ({
  async save(download, chunks) {
    const partial = partialPath(folder, download);
    try {
      await mkdir(folder, { recursive: true });
      const file = await open(partial, 'w');
      try {
        for await (const chunk of chunks) await file.appendFile(chunk);
        await file.sync();
      } finally {
        await file.close();
      }
      const location = freePath(folder, download.name);
      renameSync(partial, location);
      return { name: path.basename(location), location };
    } catch (error) {
      await rm(partial, { force: true }).catch(() => {});
      throw explain(error, folder);
    }
  },
});

/** "Report.pdf", then "Report (2).pdf". Nothing is ever overwritten. */
function freePath(folder: string, fileName: string): string {
  const { name, ext } = path.parse(fileName);
  for (let copy = 1; ; copy += 1) {
    const candidate = path.join(folder, copy === 1 ? fileName : `${name} (${copy})${ext}`);
    if (!existsSync(candidate)) return candidate;
  }
}

function explain(error: unknown, folder: string): Refusal {
  if (error instanceof Refusal) return error;
  return ['ENOSPC', 'EDQUOT'].includes(systemCodeOf(error) ?? '')
    ? refusal('disk_full', `The disk that holds ${folder} is full. Free some space and try again.`)
    : refusal('invalid', `Cannot save in ${folder}: ${messageOf(error)}`);
}

/** Clears up after downloads that were under way when the app last ended. */
export async function settleInterrupted(folder: string, history: Download[]): Promise<Download[]> {
  for (const download of history.filter(isUnderWay)) {
    await rm(partialPath(folder, download), { force: true }).catch(console.error);
  }
  const error = 'Picket closed before this was saved.';
  return history.map((it) => (isUnderWay(it) ? { ...it, state: 'failed', error } : it));
}
