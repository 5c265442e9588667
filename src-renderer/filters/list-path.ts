import type { SavedFilter } from '../../src-shared/filters/calls.ts';

/** The route of the list that a saved filter is for, with its query applied. */
export const listPathOf = ({ subject, menu_key, query }: SavedFilter): string =>
  `/${subject}${menu_key ? `/${menu_key}` : ''}?${new URLSearchParams({ q: query }).toString()}`;
