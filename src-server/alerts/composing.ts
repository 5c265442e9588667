import { setImmediate } from 'node:timers/promises';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { incidentDisplayId } from '../../src-shared/incidents/incident.ts';
import { priorityLabel } from '../../src-shared/incidents/lifecycle.ts';
import { strictest, tlpLabel } from '../../src-shared/intel/tlp.ts';
import { count, formatNumber } from '../../src-shared/text/count.ts';
import { isWithheld, readMarkings, WITHHELD_TITLE } from '../intel/sharing/marked.ts';
import { inOrganisation } from '../storage/queries.ts';
import { inGroupsOf, readJson, type Row } from '../storage/rows.ts';
import type { Sql } from '../storage/store.ts';
import type { World } from '../world.ts';
import { attachEvents, eventsOfIncidents } from './attachment.ts';
import { Undelivered } from './failures.ts';
import { composeWithFile } from './file-message.ts';
import { readLinks } from './links.ts';
import { clip, inert, inertLine, type Message, oneLine, TOLD, type Told } from './message.ts';
import { readOrganisation } from './organisation.ts';
import { Content } from './outbox.ts';
import { type Cause, TriggeredIncidents } from './queue.ts';
import { composeReport } from './report-message.ts';

type Stored = Row<'alert_messages'>;
type Alert = Extract<Content, { period: unknown }>;
type Found = Omit<Told, 'link' | 'tlp'>;

/** The most that any channel lists. */
const MOST_LISTED = 100;
const LONGEST_NOTICE = 2000;

/** Writes a message from the data as it is now. With `only`, it is about that incident alone. */
export async function compose(world: World, id: string, only: string | null): Promise<Message> {
  const sql = world.db.read;
  const stored = await sql
    .selectFrom('alert_messages')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => new Undelivered('skipped', 'The message was deleted.'));
  const content = readJson(Content, stored.content);
  const linkTo = await readLinks(sql, stored.about_org_id);
  const plain: Message = {
    kind: content.kind,
    subject: inertLine(content.title),
    text: 'text' in content ? clip(inert(content.text), LONGEST_NOTICE) : '',
    link: linkTo('path' in content ? content.path : '/events'),
    organisation: await readOrganisation(sql, stored.about_org_id),
    rule: null,
    incidents: [],
    total: 0,
    createdAt: stored.created_at,
    attachment: null,
  };
  if (content.kind === 'report') return composeReport(world, stored, content, plain);
  if (content.kind === 'file') return composeWithFile(sql, content.job_id, plain);
  if (!('period' in content)) return plain;

  const found = await readIncidents(sql, stored, only);
  const [first] = found;
  if (!first) throw new Undelivered('skipped', 'Its incidents no longer exist.');
  const ids = found.map((it) => it.id);
  const markings = await readMarkings(sql, 'incidents', ids.slice(0, MOST_LISTED));
  const incidents = found.slice(0, MOST_LISTED).map((it): Told => {
    const tlp = markings.get(it.id) ?? null;
    const blanks = isWithheld(tlp) && { title: WITHHELD_TITLE, host: null, issue: '' };
    return { ...it, ...blanks, tlp, link: linkTo(`/incidents/${it.id}`) };
  });
  const marking = strictest(...incidents.map(({ tlp }) => (isWithheld(tlp) ? null : tlp)));
  const { subject, text } = wordAlert(content, oneLine(plain.organisation.name), first, found);
  const about = {
    name: `Events of ${found.length === 1 ? incidentDisplayId(first.number) : count(found.length, 'incident')}`,
    organisation: plain.organisation.name,
    filter: `Alert rule: ${content.title}`,
    timeZone: plain.organisation.time_zone,
    createdAt: stored.created_at,
  };
  return {
    ...plain,
    subject: marking ? `[${tlpLabel(marking)}] ${subject}` : subject,
    text,
    link: linkTo(found.length === 1 ? `/incidents/${first.id}` : '/incidents'),
    rule: { id: stored.rule_id ?? '', version: content.version, title: content.title },
    incidents,
    total: found.length,
    attachment: content.attach ? attachEvents(about, eventsOfIncidents(sql, ids)) : null,
  };
}

function wordAlert(
  { title, period }: Alert,
  organisation: string,
  first: Found,
  all: Found[],
): Pick<Message, 'subject' | 'text'> {
  const rule = oneLine(title);
  const what = all.length === 1 ? incidentDisplayId(first.number) : count(all.length, 'incident');
  const causes = [...new Set(all.map(({ cause }) => cause))].sort().join(' or ');
  const priorities = [...Map.groupBy(all, ({ priority }) => priority)].map(
    ([priority, some]) => `${formatNumber(some.length)} ${priorityLabel(priority)}`,
  );
  const detail =
    all.length === 1 ? ` in ${MODULE_NAMES[first.module]}` : `: ${priorities.join(', ')}`;
  return {
    subject: period
      ? `${organisation}: ${period} digest of ${count(all.length, 'incident')}, ${rule}`
      : `[${priorityLabel(first.priority)}] ${organisation}: ${what} ${causes}, ${rule}`,
    text: `The rule "${rule}" ${causes} ${what}${detail}.`,
  };
}

/** Those that still exist, the most urgent first. Only those to be listed keep their texts. */
async function readIncidents(sql: Sql, message: Stored, only: string | null): Promise<Found[]> {
  const batches = await sql
    .selectFrom('alert_triggers')
    .select('incidents')
    .where('message_id', '=', message.id)
    .orderBy('id')
    .execute();
  const triggers = new Map<string, { cause: Cause; at: number }>();
  for (const batch of batches) {
    for (const [id, cause, at] of readJson(TriggeredIncidents, batch.incidents))
      if (!triggers.has(id) && (only ?? id) === id) triggers.set(id, { cause, at });
  }
  const found: Found[] = [];
  const listed = new Map<number, number>();
  for (const ids of inGroupsOf(500, [...triggers.keys()])) {
    const rows = await sql
      .selectFrom('incidents')
      .select(TOLD)
      .where(inOrganisation({ sql, orgId: message.about_org_id }, 'by-key'))
      .where('id', 'in', ids)
      .orderBy('number')
      .execute();
    for (const row of rows) {
      const place = listed.get(row.priority) ?? 0;
      const trigger = triggers.get(row.id);
      const texts = place >= MOST_LISTED && { title: '', host: null, issue: '' };
      listed.set(row.priority, place + 1);
      if (trigger) found.push({ ...row, ...trigger, ...texts });
    }
    await setImmediate();
  }
  return found.sort((one, other) => one.priority - other.priority);
}
