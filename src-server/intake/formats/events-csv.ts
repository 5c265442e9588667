import { refusal } from '../../../src-shared/contract/problem.ts';
import type { DateOrder, ReadOptions } from '../../../src-shared/imports/import.ts';
import { AmbiguousDate, orderShownBy, parseDate } from '../dates.ts';
import { type Format, type Reading, reading, type TextFile } from '../format.ts';
import { findHeader, type Header, readTableRows, type TableRow } from '../table-rows.ts';
import { cellOf, type Columns, DATE_COLUMNS, eventOfRow, matchColumns } from './event-columns.ts';

const MAY_BE_AMBIGUOUS = /\b\d{1,2}[/-]\d{1,2}[/-]\d{2,4}\b/;

function scoreHeader(cells: string[]): number {
  const { known } = matchColumns(cells);
  return (known.has('title') || known.has('issue')) && known.size > 1 ? known.size : 0;
}

const headerOf = (head: string): Header | null =>
  /^\s*([{<]|\[\s*[{"])/.test(head) ? null : findHeader(head, scoreHeader);

export const eventsCsv: Format = {
  key: 'events-csv',
  name: 'CSV of events',
  detect: (head) => headerOf(head) !== null,
  async *read(file, given) {
    const header = headerOf(file.head);
    if (!header) return;
    const columns = matchColumns(header.cells);
    let options = given;
    let isOrderSettled = given.date_order !== undefined;
    for await (const row of readTableRows(file, header)) {
      if (!isOrderSettled && datesOf(columns, row).some((date) => MAY_BE_AMBIGUOUS.test(date))) {
        options = { ...given, date_order: await findDateOrder(file, header, columns) };
        isOrderSettled = true;
      }
      const found = readRow(row, header, columns, options);
      if (found) yield found;
    }
  },
};

/** Null for a row that holds no record: blank, a comment, or the header of an appended file. */
function readRow(
  row: TableRow,
  header: Header,
  columns: Columns,
  options: ReadOptions,
): Reading | null {
  if ('reason' in row) return row;
  const { line, cells, ended } = row;
  const filled = cells.findLastIndex((cell) => cell.trim() !== '' && cell !== '\x1A') + 1;
  const width = header.cells.length;
  const [first = ''] = cells;
  if (filled === 0 || (first.startsWith('#') && cells.length < width)) return null;
  if (header.cells.every((name, index) => name.trim() === cells[index]?.trim())) return null;
  if (filled > width) {
    const advice = `Put quotes around a cell that holds ${JSON.stringify(header.separator)}.`;
    return { line, reason: `It has ${filled} cells, and the header ${width}. ${advice}` };
  }
  // Some programs leave out empty cells at the end of a row, but they do end the line.
  if (!ended && cells.length < header.cells.findLastIndex((name) => name.trim()) + 1) {
    return { line, reason: 'The file is cut short in the middle of this row.' };
  }
  return reading(line, () => eventOfRow(columns, cells, options));
}

const datesOf = (columns: Columns, row: TableRow): string[] =>
  'cells' in row ? DATE_COLUMNS.flatMap((column) => cellOf(columns, row.cells, column) ?? []) : [];

/** Looks through the whole file for dates that can be read only one way. */
async function findDateOrder(
  file: TextFile,
  header: Header,
  columns: Columns,
): Promise<DateOrder | undefined> {
  const shown = new Set<DateOrder>();
  let question: string | undefined;
  for await (const row of readTableRows(file, header)) {
    for (const date of datesOf(columns, row)) {
      const order = orderShownBy(date);
      if (order) shown.add(order);
      else question ??= ambiguityOf(date, row.line);
    }
  }
  const [order] = shown;
  if (!question) return undefined;
  if (shown.size === 1) return order;
  const clue = order
    ? 'The file has dates of both kinds.'
    : 'No other date in the file tells which.';
  throw refusal('ambiguous_dates', `${question} ${clue}`);
}

function ambiguityOf(date: string, line: number): string | undefined {
  try {
    parseDate(date);
  } catch (error) {
    if (error instanceof AmbiguousDate) return `Line ${line}: ${error.message}`;
  }
  return undefined;
}
