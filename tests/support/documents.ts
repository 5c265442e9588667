import { execFileSync } from 'node:child_process';
import { strFromU8, unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';

/** Both readers are independent of the libraries that write the reports. */

export const pdfText = (bytes) =>
  execFileSync(process.env.PICKET_TEST_PDFTOTEXT, ['-layout', '-', '-'], {
    input: bytes,
  }).toString();

/** Each sheet's rows, by its name. */
export async function workbookSheets(bytes) {
  const sheets = await readWorkbook(Buffer.from(bytes));
  return Object.fromEntries(sheets.map(({ sheet, data }) => [sheet, data]));
}

/** The text of every file in a ZIP archive, which a workbook is too. */
export const unzipped = (archive) =>
  Object.values(unzipSync(new Uint8Array(archive)))
    .map((file) => strFromU8(file))
    .join('\n');
