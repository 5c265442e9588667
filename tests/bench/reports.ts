/** Reports of incidents, beside the bare writer of the same cells. */
import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import ExcelJS from 'exceljs';
import { sample, summary, timed } from './timing.ts';
import { peakMemory } from './workspace.ts';

const EXCEL_ROWS = 100_000;
const PDF_ROWS = 1000;

/** From the request to the file's last byte. */
async function fetchReport({ call, server, api_token }, format, rows) {
  const body = { name: 'Bench', type: 'incidents', format, query: `id:1..${rows}` };
  const { id } = await call('requestReport', { body });
  for (;;) {
    const response = await fetch(`${server.url}/api/v1/reports/reports/${id}/download`, {
      headers: { authorization: `Bearer ${api_token}` },
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    if (response.status === 200) return bytes;
    if (response.status !== 202) throw new Error(bytes.toString());
    await sleep(50);
  }
}

async function writeBare(file, [header, ...rows]) {
  const stream = createWriteStream(file);
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ stream, useStyles: true });
  const sheet = workbook.addWorksheet('Incidents');
  sheet.columns = header.map((name) => ({
    header: name,
    ...(name.endsWith('(UTC)') && { style: { numFmt: 'yyyy-mm-dd hh:mm' } }),
  }));
  for (const [at, row] of rows.entries()) {
    sheet.addRow(row).commit();
    if (at % 10 === 0) await setImmediate();
  }
  await workbook.commit();
}

const cellOf = (text) =>
  /^\d{4}-\d\d-\d\d \d\d:\d\d$/.test(text)
    ? new Date(`${text}Z`)
    : /^\d+$/.test(text)
      ? Number(text)
      : text || undefined;

export async function measureReports(workspace) {
  // A server of its own, so that the peak of its memory is this report's.
  await workspace.restart();
  const excel = [];
  await sample(1, () => fetchReport(workspace, 'xlsx', 100));
  const cells = parse(await fetchReport(workspace, 'csv', EXCEL_ROWS), { bom: true, cast: cellOf });
  const file = `${workspace.data}.bare.xlsx`;
  const bare = [];
  for (let run = 0; run < 3; run += 1) {
    excel.push(await timed(() => fetchReport(workspace, 'xlsx', EXCEL_ROWS)));
    bare.push(await timed(() => writeBare(file, cells)));
  }
  await rm(file);
  const memory_mb = peakMemory(workspace.server);

  const writing = { isOver: false };
  const written = fetchReport(workspace, 'xlsx', EXCEL_ROWS).finally(() => (writing.isOver = true));
  const lists = [];
  while (!writing.isOver) {
    lists.push(await timed(() => workspace.call('listIncidents', { body: {} })));
    await sleep(100);
  }
  await written;
  return {
    excel: { rows: cells.length - 1, ...summary(excel), bare_p50: summary(bare).p50, memory_mb },
    list_in_report: summary(lists),
    pdf: summary(await sample(3, () => fetchReport(workspace, 'pdf', PDF_ROWS))),
  };
}
