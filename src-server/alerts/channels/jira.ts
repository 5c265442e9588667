import { z } from 'zod';
import { JiraSettings } from '../../../src-shared/alerts/destinations.ts';
import { jsonIn } from '../../../src-shared/text/json.ts';
import { MINUTE } from '../../../src-shared/time/clock.ts';
import type { Attachment } from '../../operations/mail/smtp.ts';
import { readJson } from '../../storage/rows.ts';
import { asUndelivered, Declined, Undelivered } from '../failures.ts';
import { clip, entriesOf, isWebLink, type Message } from '../message.ts';
import { OUTBOX_SCOPE } from '../outbox.ts';
import { post, type Receipt, type Target } from './http.ts';

/** With the longest titles and hosts, this many stay under a description's 32,767 characters. */
const ROOM = 20;
const LONGEST_SUMMARY = 254;
/** Jira's search shows a new ticket only after seconds or minutes. */
const INDEXED_WITHIN = 10 * MINUTE;

interface Endpoint {
  url: string;
  headers: Record<string, string>;
}

const Created = z.object({ key: z.string().regex(/^\w{1,100}-\d{1,20}$/) });
const Ticket = Created.extend({
  fields: z.object({ description: z.unknown(), attachment: z.array(z.unknown()).nullish() }),
});
const Found = z.object({ issues: z.array(Ticket) });
const Errors = z.object({
  errorMessages: z.array(z.string()).default([]),
  errors: z.record(z.string(), z.string()).default({}),
});

function reasonIn(answer: string): string | undefined {
  const found = Errors.safeParse(jsonIn(answer)).data;
  const fields = Object.entries(found?.errors ?? {}).map(([field, text]) => `${field}: ${text}`);
  return [...(found?.errorMessages ?? []), ...fields].join(' ');
}

const words = (text: string): object[] => (text ? [{ type: 'text', text }] : []);

const linked = (text: string, href: string): object =>
  isWebLink(href)
    ? { type: 'text', text, marks: [{ type: 'link', attrs: { href } }] }
    : { type: 'text', text: `${text} (${href})` };

/** Jira Cloud takes a document, in which text is only text. */
function documentOf(message: Message, mark: string): object {
  const { entries, rest } = entriesOf(message, ROOM);
  const paragraphs = [
    ...message.text.split('\n', 100).map(words),
    ...entries.map(({ label, facts, title, link }) => [
      linked(label, link),
      ...words(` ${facts}`),
      { type: 'hardBreak' },
      ...words(title),
    ]),
    words(rest),
    message.total === 1 ? [] : [linked('Open in Picket', message.link)],
    words(`Picket delivery ${mark}`),
  ];
  const content = paragraphs
    .filter((parts) => parts.length > 0)
    .map((parts) => ({ type: 'paragraph', content: parts }));
  return { type: 'doc', version: 1, content };
}

/** The text cannot end its block, nor mention anyone, which Jira notices even inside one. */
const unformatted = (text: string): string =>
  `{noformat}\n${text.replace(/\{(?=noformat)|\[(?=~)/gi, '$& ')}\n{noformat}`;

const wikiLink = (text: string, link: string): string =>
  isWebLink(link) ? `[${text}|${link}]` : `${text} (${link})`;

/** Data Center takes wiki markup. */
function wikiOf(message: Message, mark: string): string {
  const { entries, rest } = entriesOf(message, ROOM);
  const paragraphs = [
    unformatted(message.text),
    ...entries.map((it) => `${wikiLink(it.label, it.link)} ${it.facts}\n${unformatted(it.title)}`),
    rest,
    message.total === 1 ? '' : wikiLink('Open in Picket', message.link),
    `Picket delivery ${mark}`,
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

function summaryOf(message: Message): string {
  const [only] =
    message.kind === 'alert' && message.total === 1 ? entriesOf(message, 1).entries : [];
  return clip(only ? `${message.subject}: ${only.title}` : message.subject, LONGEST_SUMMARY);
}

export async function sendToJira(target: Target, message: Message): Promise<Receipt> {
  const { edition, project, issue_type, account } = readJson(
    JiraSettings,
    target.integration.jira ?? '',
  );
  const isCloud = edition === 'cloud';
  const api = `${target.url}/rest/api/${isCloud ? 3 : 2}`;
  const url = `${api}/issue`;
  // One word, as Jira's index takes it.
  const mark = target.deliveryId.replace(/[^a-z\d]/gi, '');
  const authorization = isCloud
    ? `Basic ${Buffer.from(`${account}:${target.secret}`).toString('base64')}`
    : `Bearer ${target.secret}`;
  const headers = { authorization, accept: 'application/json' };
  const fields = {
    project: { key: project },
    issuetype: { name: issue_type },
    summary: summaryOf(message),
    description: isCloud ? documentOf(message, mark) : wikiOf(message, mark),
  };
  const attachment = await message.attachment?.();
  const search = { url: `${api}/search${isCloud ? '/jql' : ''}`, headers };
  const earlier = target.isRetry ? await findTicket(target, search, mark) : undefined;
  if (earlier?.fields.attachment?.length) return { reference: earlier.key };
  const reference = earlier?.key ?? (await createTicket(target, { url, headers }, fields));
  if (!reference) {
    const { host } = new URL(url);
    throw new Undelivered('failed', `${host} answered with no ticket. Check the site's address.`);
  }
  try {
    if (attachment) await attach(target, `${url}/${reference}/attachments`, headers, attachment);
    return { reference };
  } catch (error) {
    const failure = asUndelivered(error);
    if (!failure) throw error;
    return { reference, reason: `The event report was not attached. ${failure.message}` };
  }
}

/** Jira takes no idempotency key, so the doubt is stored first, and lifted only by a clear no. */
async function createTicket(
  target: Target,
  endpoint: Endpoint,
  fields: object,
): Promise<string | undefined> {
  const { db, clock } = target.world;
  const note = (unanswered_at: number | null): Promise<unknown> =>
    db.write(OUTBOX_SCOPE, ({ sql }) =>
      sql
        .updateTable('deliveries')
        .set({ unanswered_at })
        .where('id', '=', target.deliveryId)
        .execute(),
    );
  if (target.unansweredAt !== null && clock.now() < target.unansweredAt + INDEXED_WITHIN)
    throw new Undelivered('retrying', 'Jira may have made the ticket, and not show it yet.');
  await note(clock.now());
  try {
    const answer = await post(target, { ...endpoint, body: JSON.stringify({ fields }), reasonIn });
    return Created.safeParse(jsonIn(answer)).data?.key;
  } catch (error) {
    if (error instanceof Declined || asUndelivered(error)?.outlook === 'held')
      await note(target.unansweredAt);
    throw error;
  }
}

/** The ticket that an earlier attempt made. */
async function findTicket(
  target: Target,
  search: Endpoint,
  mark: string,
): Promise<z.output<typeof Ticket> | undefined> {
  const jql = `description ~ "${mark}"`;
  const query = { jql, fields: ['description', 'attachment'], maxResults: 5 };
  try {
    const answer = await post(target, { ...search, body: JSON.stringify(query), reasonIn });
    const { issues = [] } = Found.safeParse(jsonIn(answer)).data ?? {};
    return issues.find(({ fields }) => JSON.stringify(fields.description ?? null).includes(mark));
  } catch (error) {
    const failure = asUndelivered(error);
    if (failure?.outlook !== 'failed') throw error;
    if (target.unansweredAt === null) return undefined;
    const remedy = `Search Jira for ${mark}, and retry if it finds no ticket.`;
    throw new Undelivered(
      'failed',
      `Jira may have made the ticket, and refused to search for it. ${failure.message} ${remedy}`,
    );
  }
}

async function attach(
  target: Target,
  url: string,
  login: Record<string, string>,
  { filename, contentType, content }: Attachment,
): Promise<void> {
  const form = new FormData();
  form.set('file', new File([new Uint8Array(content)], filename, { type: contentType }));
  const encoded = new Response(form);
  const headers = {
    ...login,
    'content-type': encoded.headers.get('content-type') ?? '',
    'x-atlassian-token': 'no-check',
  };
  await post(target, { url, headers, body: Buffer.from(await encoded.arrayBuffer()), reasonIn });
}
