import { setImmediate } from 'node:timers/promises';
import { hasCode } from '../../src-shared/contract/problem.ts';
import type { ImportPreview, ReadOptions } from '../../src-shared/imports/import.ts';
import { openFile } from '../intake/formats.ts';
import { masked } from '../intake/secrets.ts';
import type { Bytes } from '../intake/text.ts';

const RECORDS_READ = 2000;
const RECORDS_SHOWN = 50;

/** Reads the start of a file exactly as an import would, and stores nothing. */
export async function previewFile(bytes: Bytes, options: ReadOptions): Promise<ImportPreview> {
  const { format, readings } = await openFile(bytes, options);
  const preview: ImportPreview = {
    format,
    records: [],
    refused: [],
    read: 0,
    invalid: 0,
    complete: true,
    damage: null,
  };
  try {
    for await (const reading of readings) {
      if (preview.read === RECORDS_READ) return { ...preview, complete: false };
      preview.read += 1;
      if (preview.read % 100 === 0) await setImmediate();
      if ('record' in reading) {
        if (preview.records.length < RECORDS_SHOWN) preview.records.push(masked(reading.record));
      } else if ((preview.invalid += 1) <= RECORDS_SHOWN) {
        preview.refused.push(reading);
      }
    }
  } catch (error) {
    // What comes before the damage can still be imported, if the analyst wants it.
    if (preview.records.length === 0 || !hasCode(error, 'unreadable_file')) throw error;
    preview.damage = error.message;
  }
  return preview;
}
