import { createRequire } from 'node:module';
import type { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type ExcelJS from 'exceljs';
import { count, formatNumber } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import {
  type About,
  type Cell,
  describeSharing,
  headerIn,
  type SheetColumn,
  type Table,
  wallTimeIn,
} from './table.ts';

export type { About, SheetColumn };

// The whole library, with its readers, would take twice the memory.
const WorkbookWriter: typeof ExcelJS.stream.xlsx.WorkbookWriter = createRequire(import.meta.url)(
  'exceljs/lib/stream/xlsx/workbook-writer.js',
);

const ROWS_PER_SHEET = 1_048_575;
const LONGEST_CELL = 32_767;
const BOLD = { name: 'Calibri', size: 11, bold: true };
const DATE_FORMAT = 'yyyy-mm-dd hh:mm';
/** The writer works a style out anew for each object that it has not seen, so cells share these. */
const [PLAIN, DATED] = [{}, { numFmt: DATE_FORMAT }];
/** Most text has no URL and no hidden character, and this tells so quickly. */
const MAY_NEED_CARE = /[^ -~]|:\/\//;

/** A workbook of one list. */
export function writeWorkbook<Row>(
  about: About,
  list: { title: string; columns: SheetColumn<Row>[]; rows: AsyncIterable<Row> },
  output: Writable,
): Promise<void> {
  const { title, columns, rows } = list;
  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const row of rows) yield [columns.map(({ value }) => value(row))];
  }
  return writeSheets(about, [{ title, headings: columns, batches }], output);
}

/** Streams a workbook. Text is written as text, so nothing in it can be a formula. */
export async function writeSheets(
  about: About,
  tables: Table[],
  output: Writable,
  rowsPerSheet = ROWS_PER_SHEET,
): Promise<void> {
  const workbook = new WorkbookWriter({ stream: output, useStyles: true });
  workbook.creator = 'Picket';
  const wallTime = wallTimeIn(about.timeZone);
  const text = new CellText();
  const totals: [string, Cell][] = [];
  const notes: string[] = [];

  for (const table of tables) {
    const isTime = table.headings.map((it) => it.isTime);
    const valueOf = (cell: Cell, at: number): Cell | Date =>
      typeof cell !== 'string' ? cell : isTime[at] ? wallTime(Date.parse(cell)) : text.of(cell);
    // For a null the writer would make an empty cell, with a style of its own.
    const toCell = (cell: Cell, at: number): Cell | Date | undefined =>
      valueOf(cell, at) ?? undefined;
    let sheet = addSheet(workbook, table, table.title, about.timeZone);
    let rows = 0;
    for await (const batch of table.batches()) {
      for (const row of batch) {
        if (rows > 0 && rows % rowsPerSheet === 0) {
          sheet.commit();
          const name = `${table.title} ${rows / rowsPerSheet + 1}`;
          sheet = addSheet(workbook, table, name, about.timeZone);
          notes.push(`The list goes on in the sheet "${name}", because a sheet was full.`);
        }
        const added = sheet.addRow(row.map(toCell));
        added.eachCell((cell, number) => (cell.style = isTime[number - 1] ? DATED : PLAIN));
        Object.assign(added, { style: PLAIN }).commit();
        // The writer's compression runs only between turns, and until then its rows pile up.
        if ((rows += 1) % 10 === 0) await setImmediate();
      }
    }
    sheet.commit();
    totals.push([table.title, rows || (table === tables[0] && about.inPlaceOfZero) || 0]);
  }

  const last = workbook.addWorksheet('About', { pageSetup: { fitToPage: true } });
  last.columns = [
    { width: 18, style: { font: BOLD, alignment: { vertical: 'top' } } },
    { width: 90, style: { alignment: { horizontal: 'left', vertical: 'top', wrapText: true } } },
  ];
  last.addRow(['Report', text.of(about.name)]);
  last.addRow(['Organisation', text.of(about.organisation)]);
  last.addRow(['Filter', text.of(about.filter)]);
  for (const total of totals) last.addRow(total);
  if (describeSharing(about)) last.addRow(['Sharing', describeSharing(about)]);
  if (about.coverage) last.addRow(['Coverage', about.coverage]);
  last.addRow(['Time zone', about.timeZone]);
  last.addRow(['Created', wallTime(about.createdAt)]).getCell(2).numFmt = DATE_FORMAT;
  for (const note of [...notes, ...text.notes()]) last.addRow(['Note', note]);
  // A streamed row does not grow with its text.
  last.eachRow((row) => {
    row.height = Math.min(400, 15 * Math.ceil((row.getCell(2).text.length || 1) / 85));
  });
  last.commit();
  await workbook.commit();
}

function addSheet(
  workbook: ExcelJS.Workbook,
  { headings }: Table,
  name: string,
  zone: string,
): ExcelJS.Worksheet {
  const sheet = workbook.addWorksheet(name, {
    views: [{ state: 'frozen', ySplit: 1 }],
    pageSetup: { orientation: 'landscape', fitToPage: true, fitToHeight: 0 },
  });
  sheet.columns = headings.map((heading) => {
    const header = headerIn(zone, heading);
    // The filter's button covers the end of a header.
    const width = Math.max(heading.width, header.length + 4);
    return heading.isTime ? { header, width, style: DATED } : { header, width };
  });
  sheet.autoFilter = { from: { row: 1, column: 1 }, to: { row: 1, column: headings.length } };
  sheet.getRow(1).font = BOLD;
  return sheet;
}

/** Makes text fit for a cell, and remembers what that took. */
class CellText {
  #spelledOut = 0;
  #shortened = 0;

  of(text: string): string | null {
    const shown = MAY_NEED_CARE.test(text) ? displayEvidence(text) : text;
    if (shown !== text && shown.includes('<U+')) this.#spelledOut += 1;
    if (shown.length <= LONGEST_CELL) return shown || null;
    this.#shortened += 1;
    return `${shown.slice(0, LONGEST_CELL - 1).toWellFormed()}…`;
  }

  *notes(): Generator<string> {
    if (this.#spelledOut > 0)
      yield `Control characters are spelled out, as <U+…>, in ${count(this.#spelledOut, 'cell')}.`;
    if (this.#shortened > 0)
      yield `Text is cut at Excel's ${formatNumber(LONGEST_CELL)} characters in ${count(this.#shortened, 'cell')}.`;
  }
}
