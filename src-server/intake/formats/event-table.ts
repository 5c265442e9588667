import { refusal } from '../../../src-shared/contract/problem.ts';
import type { DateOrder, NewMapping, ReadOptions } from '../../../src-shared/imports/import.ts';
import { AmbiguousDate, orderShownBy, parseDate } from '../dates.ts';
import {
  type Counted,
  quoted,
  type Reading,
  reading,
  type Refused,
  unreadable,
  withoutQuoted,
} from '../format.ts';
import { squash } from '../one-line.ts';
import { isCard, withoutCards } from '../secrets.ts';
import { type Content, findTable, type Sought } from '../tables/open.ts';
import { cellAt, type Cells, faultOf, signatureOf, type Table } from '../tables/table.ts';
import { type Columns, headerName, matchColumns } from './event-columns.ts';
import { eventOfRow } from './event-row.ts';
import { watchForMerges } from './merged-rows.ts';

const MAY_BE_AMBIGUOUS = /^\D*\d{1,2}[./-]\d{1,2}[./-]\d{2,4}\b/;
const LONGEST_KEPT_ROW = 20_000;

const KNOWN_HEADER: Sought = {
  hint: (cell) => /^\W{0,3}(title|issue(.?name)?|rule.?id)\W{0,3}$/i.test(cell),
  score(cells) {
    const { known } = matchColumns(cells);
    return (known.has('title') || known.has('issue')) && known.size > 1 ? known.size : 0;
  },
};

/** A header with all the columns that are mapped to something. */
function headerFor(columns: Record<string, string>): Sought | undefined {
  const names = Object.keys(columns).filter((it) => !/^(evidence|ignore)$/.test(columns[it] ?? ''));
  if (names[0] === undefined) return undefined;
  const wanted = names.map(squash);
  return {
    hint: (cell) => cell === names[0],
    score(cells) {
      const present = new Set(cells.map((cell, at) => squash(headerName(cell, at))));
      return wanted.every((name) => present.has(name)) ? cells.length : 0;
    },
  };
}

export interface EventTable {
  table: Table;
  /** Those given, over those of the saved mapping that fits. */
  options: ReadOptions;
  mapping: string | null;
  /** False where nothing says what its columns mean. */
  isUnderstood: boolean;
}

/** Finds a table by the columns given, else by a saved mapping, known names or its look. */
export async function findEventTable(
  content: Content,
  given: ReadOptions,
  saved: NewMapping[],
): Promise<EventTable | null> {
  const bySignature = new Map(saved.map((it) => [signatureOf(it.headers), it]));
  const mapped = headerFor(given.columns ?? {});
  const sought = mapped ?? {
    hint: KNOWN_HEADER.hint,
    score: (cells: string[]) =>
      bySignature.has(signatureOf(cells)) ? cells.length + 100 : KNOWN_HEADER.score(cells),
  };
  const found = await findTable(content, sought);
  const table = found ?? (await findTable(content));
  if (!table) return null;
  if (mapped?.score(table.header) === 0) {
    const names = new Set(table.header.map(squash));
    const missing = Object.keys(given.columns ?? {}).find((name) => !names.has(squash(name)));
    throw unreadable(`The file has no column ${quoted(missing ?? '')}. ${columnsIn(table)}`);
  }
  const fitting = bySignature.get(signatureOf(table.header));
  const answers = Object.entries(given).filter(([, value]) => value !== undefined);
  const options = { ...fitting?.options, ...Object.fromEntries(answers) };
  const isUnderstood = Boolean(found ?? fitting ?? options.title ?? options.columns);
  return { table, options, mapping: fitting?.name ?? null, isUnderstood };
}

/** A table with no header would have a record here, so only plain words are repeated. */
function columnsIn({ header }: Table): string {
  const names = header.map((name) => name.trim()).filter(Boolean);
  if (!names.every((name) => /^[\p{L}\p{M} _.()/#-]{1,40}$/u.test(name))) return '';
  return `Its columns are ${names.slice(0, 20).join(', ')}${names.length > 20 ? '…' : '.'}`;
}

export async function* readEventTable({
  table,
  isUnderstood,
  options: given,
}: EventTable): AsyncGenerator<Reading> {
  if (!isUnderstood) {
    const what =
      table.kind === 'json' ? 'JSON, but not from a scanner that Picket knows' : 'a table';
    const advice = 'Drop it on the app to map its columns, or use --map.';
    const fault = 'no header row has a title or issue column beside another known one';
    throw unreadable(`This is ${what}, and ${fault}. ${advice} ${columnsIn(table)}`.trim());
  }
  for (const name of table.leftOut) {
    const warning = `The sheet ${quoted(name)} has other columns, and was left out.`;
    yield { line: 1, warning, scan_failed: false };
  }
  let options = given;
  let isOrderSettled = given.date_order !== undefined;
  const columnsOf = columnMatcher(given);
  const findMerge = watchForMerges();
  for await (const rows of table.rows()) {
    for (const row of rows) {
      if ('reason' in row) {
        yield row;
        continue;
      }
      const columns = columnsOf(row);
      if (!isOrderSettled && datesOf(row, columns).some((date) => MAY_BE_AMBIGUOUS.test(date))) {
        options = { ...given, date_order: await findDateOrder(table, given) };
        isOrderSettled = true;
      }
      const read = readRow(row, columns, options);
      yield read;
      const merge =
        'record' in read && read.record.kind === 'event' && findMerge(row, columns, read.record);
      if (merge) yield merge;
    }
  }
}

function columnMatcher({ columns: map }: ReadOptions): (row: Cells) => Columns {
  let columns = matchColumns([]);
  return ({ header }) =>
    (columns = columns.header === header ? columns : matchColumns(header, map));
}

function readRow(row: Cells, columns: Columns, options: ReadOptions): Counted {
  const { line, cells, sheet } = row;
  const fault = faultOf(row);
  const read = fault
    ? { line, reason: fault }
    : reading(line, () => eventOfRow(columns, cells, options));
  if ('record' in read) return read;
  // A cell that is wrong for its column may be a password that has slipped into it.
  const said = columns.holdsSecrets
    ? withoutQuoted(read.reason)
    : withoutCards(read.reason, isCard);
  const reason = sheet === undefined ? said : `In the sheet ${quoted(sheet)}: ${said}`;
  return columns.holdsSecrets ? { line, reason } : { line, reason, cells: keptOf(cells, columns) };
}

function keptOf(cells: string[], { header, ignored }: Columns): Refused['cells'] {
  if (cells.join().length > LONGEST_KEPT_ROW) return undefined;
  const places = Array.from({ length: Math.max(header.length, cells.length) }, (_, at) => at);
  return places.map((at) => [
    headerName(header[at] ?? '', at),
    ignored.has(at) ? '' : withoutCards(cells[at] ?? '', isCard),
  ]);
}

const datesOf = ({ cells }: Cells, columns: Columns): string[] =>
  columns.dates.flatMap((index) => cellAt(cells, index) ?? []);

/** Looks through the whole file for dates that can be read only one way. */
async function findDateOrder(table: Table, options: ReadOptions): Promise<DateOrder | undefined> {
  const shown = new Set<DateOrder>();
  const columnsOf = columnMatcher(options);
  let question: string | undefined;
  for await (const rows of table.rows()) {
    for (const row of rows) {
      for (const date of 'cells' in row ? datesOf(row, columnsOf(row)) : []) {
        const order = orderShownBy(date);
        if (order) shown.add(order);
        else question ??= ambiguityOf(date, row.line);
      }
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
