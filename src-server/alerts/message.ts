import type { MessageKind } from '../../src-shared/alerts/delivery.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { incidentDisplayId } from '../../src-shared/incidents/incident.ts';
import { priorityLabel, statusLabel } from '../../src-shared/incidents/lifecycle.ts';
import { type Tlp, tlpLabel } from '../../src-shared/intel/tlp.ts';
import { count, formatNumber } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import type { Attachment } from '../operations/mail/smtp.ts';
import type { Row } from '../storage/rows.ts';
import type { Place } from './organisation.ts';
import type { Cause } from './queue.ts';

/** All of an incident that may leave. Comments, evidence and secrets are not among it. */
export const TOLD = [
  'id',
  'number',
  'title',
  'host',
  'module',
  'issue',
  'priority',
  'magnitude',
  'status',
  'close_reason',
  'event_count',
] as const;

export type Told = Pick<Row<'incidents'>, (typeof TOLD)[number]> & {
  cause: Cause;
  at: number;
  tlp: Tlp | null;
  link: string;
};

/** What a message says, whichever channel it goes by. */
export interface Message {
  kind: MessageKind;
  /** One line, with no evidence, because the log shows it. */
  subject: string;
  text: string;
  link: string;
  organisation: Place;
  rule: { id: string; version: number; title: string } | null;
  /** The most urgent of them. */
  incidents: Told[];
  total: number;
  createdAt: number;
  /** It is written when a channel first asks for it. */
  attachment: (() => Promise<Attachment>) | null;
}

const LONGEST_TITLE = 200;
const DOT_IN_HOST =
  /(?<=[\p{L}\p{M}\p{N}])[.。．｡](?=\p{L}[\p{L}\p{M}\p{N}-])|(?<=\d\.\d{1,3}\.\d{1,3})\.(?=\d)/gu;

export const clip = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit - 1).toWellFormed()}…` : text;

export const oneLine = (text: string): string => displayEvidence(text).replace(/\s+/g, ' ').trim();

/** Mail programs and chat services make links of bare hosts and of any scheme, so those go too. */
export const inert = (text: string): string =>
  displayEvidence(text)
    .replace(DOT_IN_HOST, '[.]')
    .replace(/(?<!hxxps?|fxps?):\/\//g, '[://]');

export const inertLine = (text: string, limit = LONGEST_TITLE): string =>
  clip(inert(oneLine(clip(text, 2 * limit))), limit);

export interface Entry {
  /** Picket's own words, which are safe in any markup. */
  label: string;
  facts: string;
  /** Evidence. It is defanged, and each channel must keep it out of its markup. */
  title: string;
  link: string;
}

/** The incidents that a channel has room for, and a line about the rest if there are any. */
export function entriesOf(message: Message, room: number): { entries: Entry[]; rest: string } {
  const entries = message.incidents.slice(0, room).map((incident) => ({
    label: incidentDisplayId(incident.number),
    facts: [
      priorityLabel(incident.priority),
      MODULE_NAMES[incident.module],
      count(incident.event_count, 'event'),
      incident.cause === 'reopened' && incident.status === 'open'
        ? 'Reopened'
        : statusLabel(incident.status, incident.close_reason),
      ...(incident.tlp ? [tlpLabel(incident.tlp)] : []),
    ].join(' · '),
    title: titleOf(incident),
    link: incident.link,
  }));
  const left = message.total - entries.length;
  return { entries, rest: left > 0 ? `And ${formatNumber(left)} more.` : '' };
}

const titleOf = ({ title, host }: Told): string =>
  inertLine(title) + (host && !title.includes(host) ? ` (${inertLine(host)})` : '');

export const isWebLink = (link: string): boolean => link.startsWith('http');
