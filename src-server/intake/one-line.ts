import { fold } from '../../src-shared/text/fold.ts';

export type Text = string | null | undefined;

/** PostgreSQL cannot store NUL, and neither database half of a surrogate pair. */
export const storable = (text: string): string => text.replaceAll('\0', '<U+0000>').toWellFormed();

export const oneLine = (text: Text): string | null =>
  text ? storable(text).normalize('NFC').replace(/\s+/g, ' ').trim() || null : null;

/** A name without its case, spaces and punctuation. */
export const squash = (name: string): string => fold(name).replace(/[^\p{L}\p{N}]/gu, '');
