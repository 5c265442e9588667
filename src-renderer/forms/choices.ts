import { z } from 'zod';
import { orBlank } from '../../src-shared/contract/fields.ts';
import { type RoleName, ROLES } from '../../src-shared/members/roles.ts';
import { Quota } from '../../src-shared/organisations/organisation.ts';
import type { Choice } from './Picker.tsx';

export const choicesOf = (names: Record<string, string>): Choice<string>[] =>
  Object.entries(names).map(([value, label]) => ({ value, label }));

/** A zone that is stored under another of its names is offered too. */
export const zoneChoices = (current: string | null): Choice<string>[] =>
  [...new Set(['UTC', ...(current ? [current] : []), ...Intl.supportedValuesOf('timeZone')])].map(
    (value) => ({ value, label: value.replaceAll('_', ' ') }),
  );

export function roleChoices(withOwner: boolean): Choice<RoleName>[] {
  const roles: RoleName[] = ['org-user', 'audit', 'admin'];
  if (withOwner) roles.push('owner');
  return roles.map((value) => ({ value, label: ROLES[value].label }));
}

/** A quota as it is typed. Empty is unlimited. */
export const TypedQuota = orBlank(
  z.coerce.number<string | number>('Enter a number').pipe(Quota.unwrap()),
);
