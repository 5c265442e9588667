import type { Writable } from 'node:stream';
import { MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import type { Incident } from '../../src-shared/incidents/incident.ts';
import { priorityLabel, statusLabel } from '../../src-shared/incidents/lifecycle.ts';
import type { IncidentReport } from './incident-report.ts';
import { type SheetColumn, writeWorkbook } from './workbook.ts';

const COLUMNS: SheetColumn<Incident>[] = [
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

export const writeExcel = (report: IncidentReport, output: Writable): Promise<void> =>
  writeWorkbook(report, { title: 'Incidents', columns: COLUMNS, rows: report.incidents }, output);
