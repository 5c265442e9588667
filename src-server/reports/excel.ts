import type { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import ExcelJS from 'exceljs';
import { IANAZone } from 'luxon';
import { MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import type { Incident } from '../../src-shared/incidents/incident.ts';
import { priorityLabel, statusLabel } from '../../src-shared/incidents/lifecycle.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { HOUR, MINUTE } from '../../src-shared/time/clock.ts';
import type { IncidentReport } from './incident-report.ts';

const ROWS_PER_SHEET = 1_048_575;
const LONGEST_CELL = 32_767;
const DATE_FORMAT = 'yyyy-mm-dd hh:mm';

type Value = string | number | null;

const COLUMNS: { header: string; width: number; isTime?: true; value: (it: Incident) => Value }[] =
  [
    { header: 'Incident', width: 12, value: (it) => it.incident_display_id },
    { header: 'Priority', width: 10, value: (it) => priorityLabel(it.priority) },
    { header: 'Title', width: 56, value: (it) => it.title },
    { header: 'Host', width: 34, value: (it) => it.host },
    { header: 'Module', width: 20, value: (it) => MODULE_NAMES[it.menu_key] },
    { header: 'Status', width: 22, value: (it) => statusLabel(it.status, it.close_reason) },
    { header: 'Assignee', width: 24, value: (it) => it.assignee_name },
    { header: 'Magnitude', width: 13, value: (it) => MAGNITUDE_NAMES[it.magnitude] },
    { header: 'Events', width: 10, value: (it) => it.events },
    { header: 'Issue', width: 28, value: (it) => it.issue },
    { header: 'Assets', width: 28, value: (it) => it.assets.map(({ value }) => value).join(', ') },
    { header: 'Tags', width: 24, value: (it) => it.tags.join(', ') },
    { header: 'Created', width: 26, isTime: true, value: (it) => it.created_at },
    { header: 'Last seen', width: 26, isTime: true, value: (it) => it.last_seen_at },
    { header: 'Closed', width: 26, isTime: true, value: (it) => it.closed_at },
  ];

/** Streams a workbook. Text is written as text, so nothing in it can be a formula. */
export async function writeExcel(report: IncidentReport, output: Writable): Promise<void> {
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ stream: output, useStyles: true });
  workbook.creator = 'Picket';
  const wallTime = wallTimeIn(report.timeZone);

  function addSheet(number: number): ExcelJS.Worksheet {
    const sheet = workbook.addWorksheet(number === 1 ? 'Incidents' : `Incidents ${number}`, {
      views: [{ state: 'frozen', ySplit: 1 }],
      pageSetup: { orientation: 'landscape', fitToPage: true, fitToHeight: 0 },
    });
    sheet.columns = COLUMNS.map(({ header, width, isTime }) =>
      isTime
        ? { header: `${header} (${report.timeZone})`, width, style: { numFmt: DATE_FORMAT } }
        : { header, width },
    );
    sheet.autoFilter = { from: { row: 1, column: 1 }, to: { row: 1, column: COLUMNS.length } };
    sheet.getRow(1).font = { bold: true };
    return sheet;
  }

  let sheet = addSheet(1);
  let rows = 0;
  for await (const incident of report.incidents) {
    if (rows > 0 && rows % ROWS_PER_SHEET === 0) {
      sheet.commit();
      sheet = addSheet(rows / ROWS_PER_SHEET + 1);
    }
    const cells = COLUMNS.map(({ value, isTime }) => {
      const found = value(incident);
      return typeof found !== 'string'
        ? found
        : isTime
          ? wallTime(Date.parse(found))
          : textCell(found);
    });
    sheet.addRow(cells).commit();
    // The writer's compression runs only between turns, and until then its rows pile up.
    if ((rows += 1) % 10 === 0) await setImmediate();
  }
  sheet.commit();

  const about = workbook.addWorksheet('About');
  about.columns = [
    { width: 16, style: { font: { bold: true } } },
    { width: 90, style: { alignment: { horizontal: 'left' } } },
  ];
  about.addRow(['Report', textCell(report.name)]);
  about.addRow(['Organisation', textCell(report.organisation)]);
  about.addRow(['Filter', textCell(report.filter)]);
  about.addRow(['Incidents', rows]);
  about.addRow(['Time zone', report.timeZone]);
  about.addRow(['Created', wallTime(report.createdAt)]).getCell(2).numFmt = DATE_FORMAT;
  about.commit();
  await workbook.commit();
}

function textCell(text: string): string | null {
  const shown = displayEvidence(text);
  return shown.length > LONGEST_CELL
    ? `${shown.slice(0, LONGEST_CELL - 1).toWellFormed()}…`
    : shown || null;
}

/** Excel's dates have no zone, so each is written as the clocks in the report's zone showed it. */
function wallTimeIn(timeZone: string): (time: number) => Date {
  const zone = IANAZone.create(timeZone);
  const offsets = new Map<number, number>();
  return (time) => {
    // Looking an offset up is slow, and none changes within a quarter of an hour.
    const quarter = Math.floor(time / (HOUR / 4));
    const offset = offsets.get(quarter) ?? zone.offset(time);
    offsets.set(quarter, offset);
    return new Date(time + offset * MINUTE);
  };
}
