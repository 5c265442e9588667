import { CsvError, type Options, parse } from 'csv-parse/sync';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import type { RefusedRecord } from '../../src-shared/imports/import.ts';
import type { TextFile } from './format.ts';
import { type Line, readLines, RECORD_TOO_LARGE } from './lines.ts';

export type TableRow = { line: number; cells: string[]; ended: boolean } | RefusedRecord;

export interface Header {
  line: number;
  separator: string;
  cells: string[];
}

const SEPARATORS = [',', ';', '\t', '|'];
const LINES_SEARCHED_FOR_HEADER = 50;

const optionsFor = (separator: string): Options => ({
  delimiter: separator,
  record_delimiter: '\n',
  relax_column_count: true,
  trim: separator !== '\t',
});

/** One line's cells, with quotes read as loosely as can be. Null if even that fails. */
function splitLoosely(text: string, separator: string): string[] | null {
  try {
    return parse(text, { ...optionsFor(separator), relax_quotes: true })[0] ?? [];
  } catch {
    return null;
  }
}

/** Finds the header under any title rows: the first line that `score` rates above zero. */
export function findHeader(head: string, score: (cells: string[]) => number): Header | null {
  for (const [index, text] of head.split('\n', LINES_SEARCHED_FOR_HEADER).entries()) {
    const [best] = SEPARATORS.filter((separator) => text.includes(separator))
      .map((separator) => ({
        line: index + 1,
        separator,
        cells: splitLoosely(text, separator) ?? [],
      }))
      .filter(({ cells }) => score(cells) > 0)
      .sort((one, other) => score(other.cells) - score(one.cells));
    if (best) return best;
  }
  return null;
}

/** The rows below a header. A quote that never closes costs its own row, not those after it. */
export async function* readTableRows(file: TextFile, header: Header): AsyncGenerator<TableRow> {
  let held: Line[] = [];
  let heldSize = 0;
  let tryAt = 0;
  for await (const lines of readLines(file.read())) {
    const below = lines.filter(({ number }) => number > header.line);
    held = held.concat(below);
    heldSize += sizeOf(below);
    if (heldSize < tryAt) continue;
    held = yield* takeRows(held, header.separator, heldSize > LIMITS.recordBytes);
    heldSize = sizeOf(held);
    // A long quoted cell is parsed again only each time that it has doubled.
    tryAt = Math.min(heldSize * 2, LIMITS.recordBytes + 1);
  }
  yield* takeRows(held, header.separator, true);
}

const sizeOf = (lines: Line[]): number =>
  lines.reduce((sum, it) => sum + (it.text?.length ?? 0) + 1, 0);

/** Yields the whole rows, and returns the lines of one whose quote may yet be closed. */
function* takeRows(lines: Line[], separator: string, isLast: boolean): Generator<TableRow, Line[]> {
  let at = 0;
  for (let line = lines[at]; line; line = lines[at]) {
    const { number, text, ended } = line;
    if (text === null) {
      yield { line: number, reason: RECORD_TOO_LARGE };
    } else if (!text.includes('"')) {
      yield { line: number, cells: text.split(separator), ended };
    } else {
      const found = quotedRow(lines, at, separator);
      if (found === 'open' && !isLast) return lines.slice(at);
      if (typeof found === 'object') {
        at += found.length - 1;
        yield { line: number, cells: found.cells, ended: lines[at]?.ended ?? false };
      } else {
        const cells = splitLoosely(text, separator);
        const reason = ended
          ? 'A quote is opened and never closed.'
          : 'The file is cut short here.';
        yield cells ? { line: number, cells, ended } : { line: number, reason };
      }
    }
    at += 1;
  }
  return [];
}

/** The well-quoted row that starts at a line, with how many lines it takes. */
function quotedRow(
  lines: Line[],
  start: number,
  separator: string,
): { cells: string[]; length: number } | 'open' | 'malformed' {
  for (let window = 1; ; window *= 4) {
    const text = lines.slice(start, start + window).map((line) => line.text ?? '');
    try {
      const [cells = []] = parse(text.join('\n'), { ...optionsFor(separator), to: 1 });
      return { cells, length: cells.join('').split('\n').length };
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      if (error.code !== 'CSV_QUOTE_NOT_CLOSED') return 'malformed';
      if (start + window >= lines.length) return 'open';
    }
  }
}
