import { refusal } from '../../../src-shared/contract/problem.ts';
import type { DateOrder, ReadOptions } from '../../../src-shared/imports/import.ts';
import { AmbiguousDate, orderShownBy, parseDate } from '../dates.ts';
import { type Format, type Reading, reading, type TextFile, withoutQuoted } from '../format.ts';
import { findHeader, type Header, readTableRows, type TableRow } from '../table-rows.ts';
import { cellAt, type Columns, eventOfRow, isSecretHeader, matchColumns } from './event-columns.ts';

const MAY_BE_AMBIGUOUS = /^\D*\d{1,2}[./-]\d{1,2}[./-]\d{2,4}\b/;
/** A quick test for a cell that every header has, to spare most rows the full one. */
const MAY_HEAD = /^\W{0,3}(title|issue(.?name)?|rule.?id)\W{0,3}$/i;

function scoreHeader(cells: string[]): number {
  const { known } = matchColumns(cells);
  return (known.has('title') || known.has('issue')) && known.size > 1 ? known.size : 0;
}

const headerOf = (head: string): Header | null =>
  /^\s*([{<]|\[\s*[{"])/.test(head) ? null : findHeader(head, scoreHeader);

type Row = TableRow & { columns: Columns };

export const eventsCsv: Format = {
  key: 'events-csv',
  name: 'CSV of events',
  detect: (head) => headerOf(head) !== null,
  holdsSecrets: (head) => headerOf(head)?.cells.some(isSecretHeader) ?? false,
  async *read(file, given) {
    let options = given;
    let isOrderSettled = given.date_order !== undefined;
    for await (const row of dataRows(file)) {
      if (!isOrderSettled && datesOf(row).some((date) => MAY_BE_AMBIGUOUS.test(date))) {
        options = { ...given, date_order: await findDateOrder(file) };
        isOrderSettled = true;
      }
      yield readRow(row, options);
    }
  },
};

/** The rows that should hold a record. Files joined end to end each bring their own header. */
async function* dataRows(file: TextFile): AsyncGenerator<Row> {
  const header = headerOf(file.head);
  if (!header) return;
  let columns = matchColumns(header.cells);
  for await (const row of readTableRows(file, header)) {
    if ('cells' in row) {
      const filled = filledWidth(row.cells);
      if (filled === 0 || (filled === 1 && row.cells[0]?.startsWith('#'))) continue;
      if (row.cells.some((cell) => MAY_HEAD.test(cell)) && scoreHeader(row.cells) > 0) {
        columns = matchColumns(row.cells);
        continue;
      }
    }
    yield { ...row, columns };
  }
}

/** Ctrl+Z ends DOS text. */
const filledWidth = (cells: string[]): number =>
  cells.findLastIndex((cell) => cell.trim() !== '' && cell !== '\x1A') + 1;

function readRow(row: Row, options: ReadOptions): Reading {
  if ('reason' in row) return { line: row.line, reason: row.reason };
  const { line, cells, ended, columns } = row;
  const filled = filledWidth(cells);
  const width = columns.header.length;
  if (filled > width) {
    const advice = 'Put quotes around a cell that holds the separator.';
    return { line, reason: `It has ${filled} cells, and the header ${width}. ${advice}` };
  }
  // Some programs leave out empty cells at the end of a row, but they do end the line.
  if (!ended && cells.length < filledWidth(columns.header)) {
    return { line, reason: 'The file is cut short in the middle of this row.' };
  }
  const read = reading(line, () => eventOfRow(columns, cells, options));
  if ('record' in read || !columns.header.some(isSecretHeader)) return read;
  // A cell that is wrong for its column may be a password that has slipped into it.
  return { line, reason: withoutQuoted(read.reason) };
}

const datesOf = (row: Row): string[] =>
  'cells' in row ? row.columns.dates.flatMap((index) => cellAt(row.cells, index) ?? []) : [];

/** Looks through the whole file for dates that can be read only one way. */
async function findDateOrder(file: TextFile): Promise<DateOrder | undefined> {
  const shown = new Set<DateOrder>();
  let question: string | undefined;
  for await (const row of dataRows(file)) {
    for (const date of datesOf(row)) {
      const order = orderShownBy(date);
      if (order) shown.add(order);
      else question ??= ambiguityOf(date, row.line);
    }
  }
  const [order] = shown;
  if (shown.size === 1) return order;
  if (!question) return undefined;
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
