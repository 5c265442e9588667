import { refusal, type Refusal } from '../../src-shared/contract/problem.ts';
import { MASK } from '../../src-shared/events/credentials.ts';
import type { EventRecord } from '../../src-shared/events/event.ts';
import type { ReadOptions, RefusedRecord } from '../../src-shared/imports/import.ts';

/** A file as text: unpacked, decoded, and with every line end a line feed. */
export interface TextFile {
  /** Its start, for telling formats apart. */
  head: string;
  /** All of it. Each call reads it again. */
  read(): AsyncIterable<string>;
}

/** One record of a file: understood, or refused with the reason. */
export type Reading = { line: number; record: EventRecord } | RefusedRecord;

export interface Format {
  key: string;
  /** For telling users what can be read. */
  name: string;
  detect(head: string): boolean;
  /** Whether its start shows that it holds passwords or cards, be its records good or bad. */
  holdsSecrets?(head: string): boolean;
  /** Yields every record in order. Throws a `Refusal` only when it cannot go on. */
  read(file: TextFile, options: ReadOptions): AsyncIterable<Reading>;
}

/** Something wrong with one record. The rest of the file is still read. */
export class BadRecord extends Error {}

export function reading(line: number, understand: () => EventRecord): Reading {
  try {
    return { line, record: understand() };
  } catch (error) {
    if (error instanceof BadRecord) return { line, reason: error.message };
    throw error;
  }
}

export const unreadable = (message: string): Refusal => refusal('unreadable_file', message);

/** A value from a file, fit to be quoted in a message. */
export const quoted = (value: string): string =>
  JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);

/** A message with whatever `quoted` put in it masked. */
export const withoutQuoted = (message: string): string => message.replace(/"(\\.|[^"\\])*"/g, MASK);
