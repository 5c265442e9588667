import { execFileSync } from 'node:child_process';
import { inflateRawSync } from 'node:zlib';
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
export function unzipped(archive) {
  const bytes = Buffer.from(archive);
  const texts = [];
  const entry = Buffer.from('PK\x01\x02', 'latin1');
  for (let at = bytes.indexOf(entry); at >= 0; at = bytes.indexOf(entry, at + 46)) {
    const header = bytes.readUInt32LE(at + 42);
    const start = header + 30 + bytes.readUInt16LE(header + 26) + bytes.readUInt16LE(header + 28);
    const stored = bytes.subarray(start, start + bytes.readUInt32LE(at + 20));
    texts.push((bytes.readUInt16LE(at + 10) === 8 ? inflateRawSync(stored) : stored).toString());
  }
  if (texts.length === 0) throw new Error('This is not a ZIP archive.');
  return texts.join('\n');
}
