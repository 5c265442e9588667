import { LOCATED_BY, MODULE_ATTRIBUTES } from '../../src-shared/events/attributes.ts';
import {
  CREDENTIAL_STATUS_NAMES,
  CredentialStatus,
  holdsCredentials,
} from '../../src-shared/events/credentials.ts';
import { MODULE_NAMES, type ModuleKey } from '../../src-shared/events/modules.ts';
import type { DateOrder } from '../../src-shared/imports/import.ts';
import { refang } from '../../src-shared/text/evidence.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import { parseDate } from './dates.ts';
import { BadRecord, quoted } from './format.ts';
import { oneLine, squash, type Text } from './one-line.ts';

type Attributes = Record<string, string>;

const LONGEST_ATTRIBUTE = 2000;

/** Those that are part of an event's identity have one spelling, however they were written. */
const SPELLINGS: Partial<Record<string, (text: string) => string>> = {
  account: (text) => fold(refang(text)).replace(/\s?[[(](@|at)[\])]\s?/, '@'),
  phone: (text) => (/^[\d\s()+./-]+$/.test(text) ? text.replace(/[^\d+]/g, '') : text),
  bin: (text) => digits('BIN', text, /^(\d{6}|\d{8})$/, '6 or 8 digits'),
  // A spreadsheet drops the leading zeros.
  last_four: (text) => digits('last four', text, /^\d{1,4}$/, '4 digits').padStart(4, '0'),
  sha256: fold,
};

/** The value is not quoted, since what does not fit may be a whole card number. */
function digits(name: string, text: string, form: RegExp, wanted: string): string {
  const plain = text.replace(/[\s-]/g, '');
  if (form.test(plain)) return plain;
  throw new BadRecord(`The card's ${name} must be ${wanted}.`);
}

export function normaliseAttributes(
  module: ModuleKey,
  given: Record<string, Text>,
  dateOrder?: DateOrder,
): Attributes {
  const attributes: Attributes = {};
  const place = (key: string): number =>
    MODULE_ATTRIBUTES[module].findIndex((it) => it.key === key);
  const inOrder = Object.entries(given).sort(([one], [other]) => place(one) - place(other));
  for (const [key, typed] of inOrder) {
    const text = oneLine(typed);
    if (!text) continue;
    const attribute = MODULE_ATTRIBUTES[module][place(key)];
    if (!attribute) {
      const known = MODULE_ATTRIBUTES[module].map((it) => it.key).join(', ');
      throw new BadRecord(`${MODULE_NAMES[module]} has no ${quoted(key)}. It has ${known}.`);
    }
    if (text.length > LONGEST_ATTRIBUTE) {
      throw new BadRecord(`The ${key} is longer than 2,000 characters.`);
    }
    attributes[key] =
      attribute.kind === 'date'
        ? instantOf(key, text, dateOrder)
        : (SPELLINGS[key]?.(text) ?? text);
  }
  return attributes;
}

function instantOf(key: string, text: string, order: DateOrder | undefined): string {
  try {
    return toInstant(parseDate(text, order));
  } catch (error) {
    throw error instanceof BadRecord ? new BadRecord(`In ${key}, ${error.message}`) : error;
  }
}

/** Where a part is missing, the URL helps to keep different findings apart. */
export function locationOf(
  module: ModuleKey,
  attributes: Attributes,
  url: string | null,
): string | null {
  const keys = LOCATED_BY[module] ?? [];
  const parts = keys.flatMap((key) => attributes[key] ?? []);
  if (url && (parts.length === 0 || parts.length < keys.length)) parts.push(url);
  return parts.join(' · ') || null;
}

const STATUSES = new Map(
  CredentialStatus.options.flatMap((status) => [
    [squash(status), status] as const,
    [squash(CREDENTIAL_STATUS_NAMES[status]), status] as const,
  ]),
);

export function credentialStatusOf(module: ModuleKey, word: Text): CredentialStatus | null {
  const typed = oneLine(word);
  if (!holdsCredentials(module)) {
    if (typed) throw new BadRecord(`${MODULE_NAMES[module]} has no credential status.`);
    return null;
  }
  const status = typed ? STATUSES.get(squash(typed)) : 'not-validated';
  if (status) return status;
  const known = CredentialStatus.options.join(', ');
  throw new BadRecord(`The credential status ${quoted(typed ?? '')} is not one of ${known}.`);
}
