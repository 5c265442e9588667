import { IANAZone } from 'luxon';
import { TLP_AUDIENCES, tlpLabel } from '../../src-shared/intel/tlp.ts';
import { count } from '../../src-shared/text/count.ts';
import { DAY, MINUTE } from '../../src-shared/time/clock.ts';
import type { Sharing } from '../intel/sharing/marked.ts';

export type Cell = string | number | null;

export interface Heading {
  header: string;
  /** In characters. */
  width: number;
  /** Its value is an ISO 8601 instant. */
  isTime?: true;
  /** Its width in a PDF, against the others'. Without one it is left out there. */
  print?: number;
  /** The summary counts the rows by it: in this order, the most frequent first, or over time. */
  tally?: readonly string[] | 'top' | 'trend';
}

export interface SheetColumn<Row> extends Heading {
  value: (row: Row) => Cell;
}

/** The time by which a report's rows are counted into a trend. */
export const trendColumn = <Row>(header: string, value: (row: Row) => Cell): SheetColumn<Row> => ({
  header,
  width: 18,
  print: 66,
  isTime: true,
  tally: 'trend',
  value,
});

export interface Table {
  /** What the rows are, in the plural. It names their sheet. */
  title: string;
  headings: Heading[];
  /** The rows, some at a time. Each call reads them afresh. */
  batches: () => AsyncIterable<Cell[][]> | Iterable<Cell[][]>;
}

/** What a report says of itself. */
export interface About {
  name: string;
  organisation: string;
  /** The filter in words. */
  filter: string;
  /** The modules that nothing supplies, or whose sources have stopped, in words. */
  coverage?: string | undefined;
  /** Stands in for a count of zero, when no module is known to be watched. */
  inPlaceOfZero?: string | null | undefined;
  sharing?: Sharing;
  timeZone: string;
  createdAt: number;
}

/** A list gains this column when any of its rows is marked. */
export const TLP_HEADING: Heading = { header: 'TLP', width: 20, print: 76 };

/** Empty if nothing in the report is marked. */
export function describeSharing({ sharing }: About): string {
  const { marking, withheld = 0 } = sharing ?? {};
  const sentences = [
    marking && `${tlpLabel(marking)}: for ${TLP_AUDIENCES[marking]}.`,
    withheld > 0 && `It leaves out ${count(withheld, 'record')} marked TLP:RED.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** A time as the clocks in a zone showed it, in a date's UTC fields. Excel's dates have no zone. */
export function wallTimeIn(timeZone: string): (time: number) => Date {
  const zone = IANAZone.create(timeZone);
  const offsets = new Map<number, number>();
  function offsetOn(day: number): number {
    if (!offsets.has(day)) offsets.set(day, zone.offset(day * DAY));
    return offsets.get(day) ?? 0;
  }
  return (time) => {
    // Looking an offset up is slow, and on most days it does not change.
    const day = Math.floor(time / DAY);
    const offset = offsetOn(day) === offsetOn(day + 1) ? offsetOn(day) : zone.offset(time);
    return new Date(time + offset * MINUTE);
  };
}

export const toMinute = (wallTime: Date): string =>
  wallTime.toISOString().slice(0, 16).replace('T', ' ');

export const headerIn = (zone: string, { header, isTime }: Heading): string =>
  isTime ? `${header} (${zone})` : header;
