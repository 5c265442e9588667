import type { SelectQueryBuilder } from 'kysely';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { invalidField, type Refusal, refusal } from '../../src-shared/contract/problem.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { inGroupsOf } from '../storage/rows.ts';
import type { Entry, Found } from './subject.ts';

export type Planned = Entry & Pick<Found, 'events'>;

/** A step is one transaction, which any single edit may have to wait for. */
const RECORDS_A_STEP = 500;
const EVENTS_A_STEP = 2500;

export const tooMany = (): Refusal =>
  refusal(
    'too_large',
    `A bulk action takes at most ${formatNumber(LIMITS.bulkRecords)} records. Do it in parts.`,
  );

export interface Target<Filter> {
  ids?: string[] | undefined;
  filter?: Filter | undefined;
}

export interface Finder<Filter, Db, Table extends keyof Db> {
  among(ids: string[]): SelectQueryBuilder<Db, Table, Found>;
  matching(filter: Filter): Promise<SelectQueryBuilder<Db, Table, Found>>;
}

/** Settles which records a request means, so that what arrives later is left alone. */
export async function findTargets<Filter, Db, Table extends keyof Db>(
  { ids, filter }: Target<Filter>,
  finder: Finder<Filter, Db, Table>,
): Promise<Planned[]> {
  if (filter && !ids) {
    const found = await (await finder.matching(filter)).limit(LIMITS.bulkRecords + 1).execute();
    if (found.length > LIMITS.bulkRecords) throw tooMany();
    return found;
  }
  if (filter || !ids) throw invalidField('ids', 'Give either ids or a filter.');
  const places = new Map(ids.map((id, index) => [id, index + 1]));
  const found = new Map<string, Found>();
  for (const group of inGroupsOf(2000, [...places.keys()])) {
    for (const row of await finder.among(group).execute()) found.set(row.id, row);
  }
  return [...places].map(
    ([id, place]) =>
      found.get(id) ?? {
        id: null,
        source: `Id ${place}`,
        outcome: 'failed',
        message: 'Not found.',
      },
  );
}

export function inSteps(planned: Planned[], movesEvents: boolean): Entry[][] {
  const steps: Entry[][] = [];
  let [step, load]: [Entry[], number] = [[], Infinity];
  for (const { events = 0, ...entry } of planned) {
    const weight = movesEvents ? events : 0;
    if (step.length === RECORDS_A_STEP || load + weight > EVENTS_A_STEP) {
      [step, load] = [[], 0];
      steps.push(step);
    }
    step.push(entry);
    load += weight;
  }
  return steps;
}
