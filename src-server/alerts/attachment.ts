import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { safeFileName } from '../../src-shared/downloads/file-name.ts';
import { MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { incidentDisplayId } from '../../src-shared/incidents/incident.ts';
import { statusLabel } from '../../src-shared/incidents/lifecycle.ts';
import { tlpLabel } from '../../src-shared/intel/tlp.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { readMarkings, sift } from '../intel/sharing/marked.ts';
import type { Attachment } from '../operations/mail/smtp.ts';
import { type About, type SheetColumn, TLP_HEADING } from '../reports/table.ts';
import { inGroupsOf, readJson, type Row, Texts } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import { clip } from './message.ts';

/** With cells this short, the file stays within what mail servers and trackers take. */
export const MOST_ATTACHED = 10_000;
const LONGEST_CELL = 500;
const EXCEL = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

/** All of an event that may leave. Its evidence, attributes and secrets are not among it. */
const REPORTED = [
  'events.id',
  'events.title',
  'events.module',
  'events.issue',
  'events.magnitude',
  'events.status',
  'events.close_reason',
  'events.host',
  'events.port',
  'events.url',
  'events.location',
  'events.cves',
  'events.seen_at',
  'incidents.number',
  'organisations.name as organisation',
] as const;

type Reported = Pick<
  Row<'events'>,
  | 'id'
  | 'title'
  | 'module'
  | 'issue'
  | 'magnitude'
  | 'status'
  | 'close_reason'
  | 'host'
  | 'port'
  | 'url'
  | 'location'
  | 'cves'
  | 'seen_at'
> & { number: number | null; organisation: string };

const short = (text: string | null): string | null => text && clip(text, LONGEST_CELL);

const COLUMNS: SheetColumn<Reported>[] = [
  { header: 'Incident', width: 12, value: (it) => it.number && incidentDisplayId(it.number) },
  { header: 'Title', width: 56, value: (it) => short(it.title) },
  { header: 'Magnitude', width: 13, value: (it) => MAGNITUDE_NAMES[it.magnitude] },
  { header: 'Module', width: 20, value: (it) => MODULE_NAMES[it.module] },
  { header: 'Status', width: 22, value: (it) => statusLabel(it.status, it.close_reason) },
  { header: 'Host', width: 34, value: (it) => it.host },
  { header: 'Port', width: 8, value: (it) => it.port },
  { header: 'URL', width: 40, value: (it) => short(it.url) },
  { header: 'Location', width: 34, value: (it) => short(it.location) },
  { header: 'Issue', width: 28, value: (it) => short(it.issue) },
  { header: 'CVEs', width: 20, value: (it) => short(readJson(Texts, it.cves).join(', ')) },
  { header: 'Seen', width: 26, isTime: true, value: (it) => toInstant(it.seen_at) },
  { header: 'Organisation', width: 24, value: (it) => it.organisation },
];

/** The ids of events, of which one more than fits shows that some are left out. */
export type EventSource = { sql: Sql; findIds: () => Promise<string[]> };

export const eventsOfIncidents = (sql: Sql, incidentIds: string[]): EventSource => ({
  sql,
  async findIds() {
    const ids: string[] = [];
    for (const group of inGroupsOf(500, incidentIds)) {
      if (ids.length > MOST_ATTACHED) break;
      const rows = await sql
        .selectFrom('events')
        .select('id')
        .where('incident_id', 'in', group)
        .limit(MOST_ATTACHED + 1)
        .execute();
      ids.push(...rows.map(({ id }) => id).sort());
    }
    return ids;
  },
});

async function* readEvents(sql: Sql, ids: string[]): AsyncGenerator<Reported> {
  for (const group of inGroupsOf(500, ids)) {
    const rows = await sql
      .selectFrom('events')
      .innerJoin('organisations', 'organisations.id', 'events.org_id')
      .leftJoin('incidents', 'incidents.id', 'events.incident_id')
      .select(REPORTED)
      .where('events.id', 'in', group)
      .execute();
    const byId = new Map(rows.map((row) => [row.id, row]));
    yield* group.flatMap((id) => byId.get(id) ?? []);
  }
}

async function writeEvents(about: About, { sql, findIds }: EventSource): Promise<Attachment> {
  const { writeWorkbook } = await import('../reports/workbook.ts');
  const ids = await findIds();
  const cut = ids.length > MOST_ATTACHED ? ` (first ${formatNumber(MOST_ATTACHED)} events)` : '';
  const name = about.name + cut;
  const output = new PassThrough();
  const first = ids.slice(0, MOST_ATTACHED);
  const markings = await readMarkings(sql, 'events', first);
  const sharing = sift(first, markings, { isSent: true });
  const labelOf = ({ id }: Reported): string | null => {
    const marking = markings.get(id);
    return marking ? tlpLabel(marking) : null;
  };
  const columns = sharing.marking ? [...COLUMNS, { ...TLP_HEADING, value: labelOf }] : COLUMNS;
  const rows = readEvents(sql, sharing.ids);
  const [content] = await Promise.all([
    buffer(output),
    writeWorkbook({ ...about, name, sharing }, { title: 'Events', columns, rows }, output),
  ]);
  return { filename: safeFileName(`${name}.xlsx`), contentType: EXCEL, content };
}

/** The event report, written once however many recipients ask for it. */
export function attachEvents(about: About, source: EventSource): () => Promise<Attachment> {
  let written: Promise<Attachment> | undefined;
  return () => (written ??= writeEvents(about, source));
}
