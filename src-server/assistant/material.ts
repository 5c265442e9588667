/** What a model is told of each kind of subject. It is what the customer could read, and no more. */
import { allows, requireRight } from '../../src-shared/access/rights.ts';
import type { SummarySource, SummarySubject } from '../../src-shared/assistant/calls.ts';
import { type MenuKey, read } from '../../src-shared/contract/permissions.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { priorityLabel } from '../../src-shared/incidents/lifecycle.ts';
import { SHELF_PATHS } from '../../src-shared/intel/intel.ts';
import { mayGoTo, type Tlp, tlpLabel } from '../../src-shared/intel/tlp.ts';
import { layOut } from '../../src-shared/reports/executive/layout.ts';
import type { Part } from '../../src-shared/reports/executive/parts.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { type Audience, readableComments } from '../comments/reading.ts';
import { visibleEvents } from '../events/filter.ts';
import { getEvent } from '../events/queries.ts';
import { openSecrets } from '../events/secrets.ts';
import type { OrgContext, Viewer } from '../http/handler.ts';
import { findIncident, getIncident } from '../incidents/queries.ts';
import { getItem } from '../intel/queries/details.ts';
import { readMarkings } from '../intel/sharing/marked.ts';
import type { Keyring } from '../operations/keys/keyring.ts';
import {
  contentOf,
  findAmong,
  presentListed,
  type Stored,
  visibleReports,
} from '../reports/executive/queries.ts';
import { redact } from './redaction.ts';

const MOST_EVENTS = 15;
const MOST_COMMENTS = 15;
const LONGEST_FACT = 6000;
const LONGEST_MATERIAL = 24_000;

type Fact = [name: string, value: string | number | null | undefined, longest?: number];

interface Gathered {
  sources: (SummarySource & { facts: Fact[] })[];
  /** Stored secrets, which someone may have repeated in a comment. */
  secrets: string[];
}

type Asker = Viewer & Pick<OrgContext, 'now' | 'access'>;

export interface Reader extends Asker {
  audience: Audience;
  keyring: Keyring;
}

function refuseIfMarked(tlp: Tlp | null): void {
  if (tlp && !mayGoTo('green', tlp))
    throw refusal('forbidden', `It is marked ${tlpLabel(tlp)}, so it is not sent to a model.`);
}

async function ofIncident(reader: Reader, id: string): Promise<Gathered> {
  const incident = await getIncident(reader, id);
  const ids = allows(reader.rights, read('events'))
    ? await visibleEvents(reader, 'by-key')
        .select('id')
        .where('incident_id', '=', id)
        .orderBy('id', 'desc')
        .limit(MOST_EVENTS)
        .execute()
    : [];
  const events = await Promise.all(ids.map((row) => getEvent(reader, row.id)));
  refuseIfMarked((await readMarkings(reader.sql, 'incidents', [id])).get(id) ?? null);
  const audience = reader.audience === 'partner' ? 'partner' : 'customer';
  const comments = await readableComments(reader.sql, audience)
    .select(['body', 'created_at'])
    .where('subject_id', '=', id)
    .where('body', '!=', '')
    .orderBy('id', 'desc')
    .limit(MOST_COMMENTS)
    .execute();
  const own: Fact[] = [
    ['Title', incident.title],
    ['Module', MODULE_NAMES[incident.menu_key]],
    ['Priority', priorityLabel(incident.priority)],
    ['Status', incident.status],
    ['Closed as', incident.close_reason],
    ['Opened', incident.created_at],
    ['Events', `${incident.events}, of which the newest ${events.length} follow`],
    ...comments
      .toReversed()
      .map((it): Fact => [`Comment, ${toInstant(it.created_at)}`, it.body, 600]),
  ];
  return {
    secrets: await openSecrets(reader.sql, reader.keyring, id),
    sources: [
      { label: incident.incident_display_id, path: `/incidents/${id}`, facts: own },
      // Raw evidence stays here: it is where secrets that nobody has recognised would be.
      ...events.map((event) => ({
        label: [event.title, event.host].filter(Boolean).join(', on '),
        path: `/events/${event.id}`,
        facts: [
          ['Title', event.title],
          ['Magnitude', event.magnitude],
          ['Status', event.status],
          ['Host', event.host],
          ['Port', event.port],
          ['Location', event.location, 300],
          ['CVEs', event.cves.join(', '), 300],
          ['CVSS', event.cvss],
          ['First seen', event.seen_at],
          ['Description', event.description, 600],
        ] satisfies Fact[],
      })),
    ],
  };
}

async function ofFeedItem(reader: Reader, id: string): Promise<Gathered> {
  const item = await getItem(reader, id);
  refuseIfMarked(item.tlp);
  const facts: Fact[] = [
    ['Title', item.title],
    ['Source', item.source],
    ['Published', item.published_at],
    ['Actors', item.actors.join(', ')],
    ['CVEs', item.cves.join(', ')],
    ['Text', item.description, LONGEST_MATERIAL],
  ];
  const path = `${SHELF_PATHS[item.shelf]}?open=${id}`;
  return { secrets: [], sources: [{ label: item.title, path, facts }] };
}

const findReport = (asker: Asker, id: string): Promise<Stored> =>
  findAmong(visibleReports(asker), id);

function wordsOf(part: Part): string[] {
  if (part.kind === 'text') return [part.lines.join(' ')];
  if (part.kind === 'table')
    return part.rows.map(({ cells }) => cells.map(({ lines }) => lines.join(' ')).join(' | '));
  if (part.kind !== 'chart') return [];
  const { labels, series } = part.chart;
  return series.map(
    ({ name, values }) => `${name}: ${values.map((it, at) => `${labels[at]} ${it}`).join(', ')}`,
  );
}

async function ofReport(reader: Reader, id: string): Promise<Gathered> {
  const row = await findReport(reader, id);
  const [report, { slides, figures }] = [await presentListed(reader, row), contentOf(row)];
  if (!figures) throw refusal('wrong_state', 'Its figures have not been counted yet.');
  // These list findings by their titles, which do not say how each is marked.
  const sendable = slides.filter(({ kind }) => kind !== 'open' && kind !== 'flagged');
  const pages = layOut({
    ...report,
    slides: sendable,
    figures,
    isDraft: report.state !== 'success',
  });
  const facts = pages.map(({ parts }, at): Fact => [
    `Slide ${at + 1}`,
    parts.flatMap(wordsOf).filter(Boolean).join('\n'),
    2000,
  ]);
  return {
    secrets: [],
    sources: [{ label: report.title, path: `/executive-reports/${id}`, facts }],
  };
}

interface Kind {
  menu: MenuKey;
  find: (viewer: Asker, id: string) => Promise<unknown>;
  gather: (reader: Reader, id: string) => Promise<Gathered>;
}

const KINDS: Record<SummarySubject['kind'], Kind> = {
  incident: { menu: 'incidents', find: findIncident, gather: ofIncident },
  'feed-item': { menu: 'intel', find: getItem, gather: ofFeedItem },
  report: { menu: 'reports', find: findReport, gather: ofReport },
};

export async function requireSubject(viewer: Asker, { kind, id }: SummarySubject): Promise<void> {
  requireRight(viewer, read(KINDS[kind].menu));
  await KINDS[kind].find(viewer, id);
}

export async function materialOf(
  reader: Reader,
  { kind, id }: SummarySubject,
): Promise<{ sent: string; sources: SummarySource[] }> {
  await requireSubject(reader, { kind, id });
  const { sources, secrets } = await KINDS[kind].gather(reader, id);
  // Secrets go before the cut, which could leave half of one that no longer looks like one.
  const lineOf = ([name, value, longest = LONGEST_FACT]: Fact): string[] =>
    value
      ? [`${name}: ${redact(String(value).slice(0, 4 * longest), secrets).slice(0, longest)}`]
      : [];
  const blocks = sources.map(({ facts }, at) =>
    [`[${at + 1}]`, ...facts.flatMap(lineOf)].join('\n'),
  );
  return {
    sent: blocks.join('\n\n').slice(0, LONGEST_MATERIAL).toWellFormed(),
    sources: sources.map(({ label, path }) => ({
      label: label.slice(0, 200).toWellFormed(),
      path,
    })),
  };
}
