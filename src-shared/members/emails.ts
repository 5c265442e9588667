import { z } from 'zod';
import { Entries } from '../contract/fields.ts';
import { Email } from './member.ts';

const MOST_ADDRESSES = 50;

/** Refuses the entries that fail a test, and names every one of them. */
const naming =
  (isBad: (entry: string) => boolean, one: string, several: string) =>
  (entries: string[], context: z.RefinementCtx): void => {
    const bad = entries.filter(isBad);
    const message = `${bad.join(', ')} ${bad.length === 1 ? one : several}`;
    // Given as a bare text, it would stop the checks of the form around it.
    if (bad.length > 0) context.addIssue({ code: 'custom', message });
  };

export const Addresses = z
  .array(z.string().trim().toLowerCase())
  .max(MOST_ADDRESSES, `At most ${MOST_ADDRESSES} addresses`)
  .superRefine(
    naming(
      (entry) => !Email.safeParse(entry).success,
      'is not a valid e-mail address',
      'are not valid e-mail addresses',
    ),
  );

export const EmailList = Entries.pipe(Addresses);

/** Services that give anyone a mailbox. The first group have a domain in many countries. */
const PERSONAL = new RegExp(
  '@((yahoo|hotmail|outlook|live|gmx|yandex|aol)\\.(com|net|[a-z]{2}|com?\\.[a-z]{2})|' +
    '(gmail|googlemail|ymail|rocketmail|msn|icloud|me|mac|protonmail|mail|zohomail|tutanota|tuta|' +
    'fastmail|hey|qq|163|126|naver|rediffmail)\\.com|(proton|pm)\\.me|mail\\.ru|web\\.de)$',
);

export const isPersonal = (email: string): boolean => PERSONAL.test(email);

export const WorkEmailList = EmailList.superRefine(
  naming(
    isPersonal,
    'is a personal address. Use a work address',
    'are personal addresses. Use work addresses',
  ),
);
