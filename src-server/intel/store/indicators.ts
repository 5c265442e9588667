import { z } from 'zod';
import { Observable } from '../../../src-shared/intel/intel.ts';
import { timeOf } from '../../../src-shared/time/clock.ts';
import type { Command } from '../../storage/command.ts';
import { flag, insertRows, readJson, type Row } from '../../storage/rows.ts';
import { keysOf, valueKey } from '../observables.ts';
import type { IndicatorRecord } from '../records.ts';
import {
  idOf,
  type Merged,
  type Provenance,
  mergeRows,
  overlay,
  publishedBy,
  searchText,
  textsOf,
  union,
} from './merging.ts';

type Stored = Row<'indicators'>;

const Observables = z.array(Observable);

export const observablesOf = (row: Pick<Stored, 'observables'>): Observable[] =>
  readJson(Observables, row.observables);

export const isActive = (row: Stored, now: number): boolean =>
  !row.revoked && !row.offline && (row.valid_until ?? Infinity) > now;

/** The same values are one indicator, whoever lists them. */
export const indicatorId = (
  orgId: string,
  { observables, needs_all, pattern }: IndicatorRecord,
): string =>
  idOf(orgId, 'indicator', (needs_all && pattern) || '', ...observables.map(valueKey).sort());

const searchable = (row: Stored, observables: Observable[]): Stored => ({
  ...row,
  search_text: searchText(
    ...observables.map(({ value }) => value),
    row.name,
    ...textsOf(row.tags),
    ...textsOf(row.sources),
  ),
});

const rowOf = (command: Command, origin: Provenance, record: IndicatorRecord): Stored =>
  searchable(
    {
      ...publishedBy(command, origin, record),
      id: indicatorId(command.orgId, record),
      type: record.type,
      value: record.value,
      observables: JSON.stringify(record.observables),
      needs_all: flag(record.needs_all),
      pattern: record.pattern,
      pattern_type: record.pattern_type,
      name: record.name,
      description: record.description,
      tags: JSON.stringify(record.tags),
      offline: flag(record.offline),
      first_seen_at: timeOf(record.first_seen_at) ?? origin.acquiredAt,
      valid_until: timeOf(record.valid_until),
      search_text: '',
    },
    record.observables,
  );

/** A source that has it as ended must not keep it active once the others have dropped it. */
function sourcesOf(stored: Stored, given: Stored, merged: Stored): string {
  if (merged.offline || stored.offline === given.offline) return merged.sources;
  return stored.offline ? given.sources : stored.sources;
}

function merge(stored: Stored, given: Stored): Stored {
  const merged = overlay(stored, given);
  const row = {
    ...merged,
    sources: sourcesOf(stored, given, merged),
    tags: union(stored.tags, given.tags),
    first_seen_at: Math.min(stored.first_seen_at, given.first_seen_at),
    valid_until: (given.modified_at > stored.modified_at ? given : stored).valid_until,
  };
  return searchable(row, observablesOf(row));
}

/** As it is once a source no longer lists it. It ends with the last of them, and keeps that name. */
export function withoutSource(row: Stored, { source, acquiredAt }: Provenance): Stored {
  const others = textsOf(row.sources).filter((name) => name !== source);
  return others.length === 0
    ? { ...row, offline: 1, modified_at: acquiredAt }
    : searchable({ ...row, sources: JSON.stringify(others) }, observablesOf(row));
}

export async function saveIndicators(
  command: Command,
  origin: Provenance,
  records: IndicatorRecord[],
): Promise<Merged<Stored>> {
  const { sql, orgId: org_id } = command;
  const merged = await mergeRows(
    command,
    'indicators',
    records.map((record) => rowOf(command, origin, record)),
    merge,
  );
  const keys = merged.changed.flatMap((row) =>
    keysOf(observablesOf(row)).map((key) => ({ indicator_id: row.id, key, org_id })),
  );
  await insertRows(sql, 'indicator_keys', keys, 'skip');
  return merged;
}
