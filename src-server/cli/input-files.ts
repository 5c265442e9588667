import { openAsBlob } from 'node:fs';
import { access, constants, readFile, stat } from 'node:fs/promises';
import { messageOf, systemCodeOf } from '../../src-shared/contract/errors.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import type { DateOrder, ReadOptions } from '../../src-shared/imports/import.ts';

export interface ReadFlags {
  dateOrder?: DateOrder;
  module?: ModuleKey;
}

export const readOptionsOf = ({ dateOrder, module }: ReadFlags): ReadOptions => ({
  date_order: dateOrder,
  module,
});

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'There is no such file.',
  EACCES: 'You have no permission to read it.',
  EISDIR: 'This is a folder. Name the files in it.',
};

/** A file that can be read more than once. A pipe can be read only once, so it is held in memory. */
export async function openInput(path: string): Promise<Blob> {
  try {
    await access(path, constants.R_OK);
    return (await stat(path)).isFile() ? await openAsBlob(path) : new Blob([await readFile(path)]);
  } catch (error) {
    throw refusal('unreadable_file', CAUSES[systemCodeOf(error) ?? ''] ?? messageOf(error));
  }
}
