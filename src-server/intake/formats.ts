import type { ReadOptions } from '../../src-shared/imports/import.ts';
import { type Format, type Reading, unreadable } from './format.ts';
import { eventsCsv } from './formats/events-csv.ts';
import { nmap } from './formats/nmap.ts';
import { nuclei } from './formats/nuclei.ts';
import { type Bytes, openText } from './text.ts';

/** The first whose `detect` says yes reads the file. */
const FORMATS: Format[] = [nuclei, nmap, eventsCsv];

/** What a scanner writes when it finds nothing. */
const EMPTY_REPORT = /^(\[\s*\]|null)?$/;

export interface OpenedFile {
  format: string;
  holdsSecrets: boolean;
  readings: AsyncIterable<Reading> | Reading[];
}

/** Works out what a file is from its content, and starts reading it. */
export async function openFile(bytes: Bytes, options: ReadOptions): Promise<OpenedFile> {
  const file = await openText(bytes);
  if (file.isAllInHead && EMPTY_REPORT.test(file.head.trim()))
    return { format: 'empty', holdsSecrets: false, readings: [] };
  const format = FORMATS.find((candidate) => candidate.detect(file.head));
  if (format) {
    const holdsSecrets = format.holdsSecrets?.(file.head) ?? false;
    return { format: format.key, holdsSecrets, readings: format.read(file, options) };
  }
  const known = new Intl.ListFormat('en').format(FORMATS.map(({ name }) => name));
  throw unreadable(`${whatItIs(file.head)} Picket reads ${known}.`);
}

function whatItIs(head: string): string {
  const start = head.trimStart();
  if (/^[[{]/.test(start)) return 'This is JSON, but not from a scanner that Picket knows.';
  if (start.startsWith('<'))
    return 'This is XML or HTML, but not from a scanner that Picket knows.';
  if (/^(# Nmap|Starting Nmap)/.test(start)) return "This is nmap's text output. Run it with -oX.";
  return 'This is text, but no header row has a title or issue column beside another known one.';
}
