import { z } from 'zod';
import { text } from '../contract/call.ts';
import { orBlank } from '../contract/fields.ts';
import { Email } from '../members/member.ts';

export const Ground = z.enum(['phishing', 'trademark', 'copyright', 'fake-app', 'fake-profile']);
export type Ground = z.output<typeof Ground>;

export const GROUND_NAMES: Record<Ground, string> = {
  phishing: 'Phishing',
  trademark: 'Trademark',
  copyright: 'Copyright',
  'fake-app': 'Fake app',
  'fake-profile': 'Fake profile',
};

export const PLACEHOLDERS = [
  'url',
  'host',
  'organisation',
  'original_domain',
  'seen_at',
  'reason',
  'trademark',
  'request',
  'reference',
  'sender',
] as const;
export type Placeholder = (typeof PLACEHOLDERS)[number];

const PLACEHOLDER = /\{(\w+)\}/g;
const isPlaceholder = (name: string): name is Placeholder => PLACEHOLDERS.some((it) => it === name);

const templateText = (limit: number): z.ZodString =>
  text(limit)
    .min(1, 'It cannot be empty')
    .superRefine((value, context) => {
      const unknown = [...value.matchAll(PLACEHOLDER)].find(
        ([, name]) => !isPlaceholder(name ?? ''),
      );
      if (unknown) context.addIssue({ code: 'custom', message: `${unknown[0]} is no placeholder` });
    });

export const Template = z.object({ subject: templateText(200), body: templateText(10_000) });
export type Template = z.output<typeof Template>;

/** A line with a placeholder that has no value is left out. */
export const fillTemplate = (template: string, values: Record<Placeholder, string>): string =>
  template
    .split('\n')
    .filter((line, _, { length }) =>
      [...line.matchAll(PLACEHOLDER)].every(
        ([, name = '']) => length === 1 || !isPlaceholder(name) || values[name],
      ),
    )
    .join('\n')
    .replace(PLACEHOLDER, (whole, name: string) => (isPlaceholder(name) ? values[name] : whole));

const notice = (subject: string, claim: string, closing = ''): Template => ({
  subject: `[{reference}] ${subject}`,
  body: `Hello,

${claim}

Address: {url}
Seen: {seen_at}
The genuine site: {original_domain}
Trademark: {trademark}
Details: {reason}

{request} Please keep your records of it, and quote {reference} when you reply.
${closing && `\n${closing}\n`}
{sender}
for {organisation}`,
});

export const DEFAULT_TEMPLATES: Record<Ground, Template> = {
  phishing: notice(
    'Phishing site at {host}',
    'The page below poses as {organisation} in order to collect passwords or payment details. ' +
      '{organisation} has nothing to do with it.',
  ),
  trademark: notice(
    'Use of the trademark of {organisation} at {host}',
    'The page below uses the name and marks of {organisation} without permission, ' +
      'in a way that is likely to mislead its customers.',
  ),
  copyright: notice(
    'Copyright notice for material at {host}',
    'The address below offers material whose copyright belongs to {organisation}.',
    'I believe in good faith that neither the owner, its agent nor the law permits this use. ' +
      'This notice is accurate, and under penalty of perjury ' +
      'I state that I am authorised to act for the owner.',
  ),
  'fake-app': notice(
    'App that poses as {organisation}',
    'The listing below presents itself as an app of {organisation}, which neither made nor allowed it.',
  ),
  'fake-profile': notice(
    'Account that poses as {organisation}',
    'The account below presents itself as {organisation}, which neither runs nor allows it.',
  ),
};

export const TakedownSettings = z.object({
  sender_name: text(100).default(''),
  sender_address: orBlank(Email).default(null).describe('Replies go here'),
  user_agent: text(300)
    .regex(/^[ -~]*$/, 'Use plain ASCII')
    .default('')
    .describe("Blank for a desktop browser's"),
  chase_days: z.int().min(1).max(30).default(2),
  templates: z.partialRecord(Ground, Template).default({}).describe('Those that were edited'),
});
export type TakedownSettings = z.output<typeof TakedownSettings>;
