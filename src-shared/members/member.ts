import { z } from 'zod';
import { Id, text } from '../contract/call.ts';
import { RoleName } from './roles.ts';

export const Email = text(254).toLowerCase().pipe(z.email('Enter a valid e-mail address'));

export const PersonName = text(100).regex(
  /^[\p{L}\p{M} '’.-]*$/u,
  'A name takes letters, spaces, apostrophes, hyphens and full stops',
);

/** Every punctuation mark and symbol of ASCII. */
export const SPECIAL_CHARACTERS = '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';

export const NewPassword = z
  .string()
  .min(8, 'A password needs at least 8 characters')
  .max(128, 'A password takes at most 128 characters')
  .regex(/\d/, 'A password needs a digit')
  .regex(/\p{Lu}/u, 'A password needs an upper-case letter')
  .regex(/[!-/:-@[-`{-~]/, `A password needs a special character, one of ${SPECIAL_CHARACTERS}`);

export const Person = z.object({
  id: Id,
  email: z.string(),
  first_name: z.string(),
  second_name: z.string(),
});
export type Person = z.output<typeof Person>;

export const Role = z.object({ id: RoleName, name: RoleName, description: z.string() });
export type Role = z.output<typeof Role>;

export const displayName = (person: Omit<Person, 'id'>): string =>
  `${person.first_name} ${person.second_name}`.trim() || person.email;
