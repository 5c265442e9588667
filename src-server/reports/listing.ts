import type { SelectQueryBuilder } from 'kysely';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import type { ReportOptions } from '../../src-shared/reports/options.ts';
import { count } from '../../src-shared/text/count.ts';
import type { Viewer } from '../http/handler.ts';
import type { Marked } from '../intel/sharing/marked.ts';
import { countOf } from '../storage/queries.ts';
import { inGroupsOf } from '../storage/rows.ts';
import type { Cell, Heading, SheetColumn } from './table.ts';

export type Asker = Viewer & { now: number };

interface Chosen {
  total: () => Promise<number>;
  ids: () => Promise<string[]>;
}

/** What a report lists: which records, and what it says of each. */
export interface Listing extends Chosen {
  title: string;
  headings: Heading[];
  /** The filter in words. */
  filter: string;
  /** For findings, the modules that they are from. Empty is all. */
  modules?: ModuleKey[] | undefined;
  /** For findings, which can bear TLP markings. */
  subject?: Marked | undefined;
  /** `lastOf` gives each row one more cell. */
  cells: (ids: string[], lastOf?: (id: string) => Cell) => Promise<Cell[][]>;
}

interface Source<Item> extends Pick<Listing, 'title' | 'modules' | 'subject'> {
  columns: SheetColumn<Item>[];
  matching: Chosen;
  /** The parts of the filter, in words. */
  filter: (string | false | null | undefined)[];
  /** In the order of the ids, without those that the asker may not see. */
  load: (ids: string[]) => Promise<Item[]>;
  idOf: (item: Item) => string;
}

export const byQuery = <Db, Tables extends keyof Db>(
  query: SelectQueryBuilder<Db, Tables, { id: string }>,
): Chosen => ({
  total: () => countOf(query),
  ids: async () => (await query.execute()).map(({ id }) => id),
});

/** For a list that is read whole. */
export function inMemory<Item>(
  items: Item[],
  idOf: (item: Item) => string,
): Pick<Source<Item>, 'matching' | 'load' | 'idOf'> {
  const byId = new Map(items.map((item) => [idOf(item), item]));
  return {
    idOf,
    matching: { total: async () => items.length, ids: async () => [...byId.keys()] },
    load: async (ids) => inOrderOf(ids, items, idOf),
  };
}

export function inOrderOf<Item>(ids: string[], items: Item[], idOf: (it: Item) => string): Item[] {
  const byId = new Map(items.map((item) => [idOf(item), item]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export function listingOf<Item>(
  { ids }: Pick<ReportOptions, 'ids'>,
  source: Source<Item>,
): Listing {
  const { title, modules, subject, columns, load, idOf } = source;
  const selected = [...new Set(ids)];
  const selection: Chosen = {
    total: async () => selected.length,
    async ids() {
      const visible: string[] = [];
      for (const group of inGroupsOf(500, selected)) visible.push(...(await load(group)).map(idOf));
      return visible;
    },
  };
  return {
    title,
    modules,
    subject,
    headings: columns,
    ...(ids ? selection : source.matching),
    filter: ids
      ? `A selection of ${count(selected.length, 'record')}`
      : source.filter.filter(Boolean).join(' · ') || `All ${title.toLowerCase()}`,
    cells: async (some, lastOf) =>
      (await load(some)).map((item) => {
        const row = columns.map(({ value }) => value(item));
        return lastOf ? [...row, lastOf(idOf(item))] : row;
      }),
  };
}

/** One part of a filter in words, if it has values. */
export const clause = (name: string, values: string[]): string | false =>
  values.length > 0 && `${name}: ${values.join(', ')}`;

export const yesOrNo = (value: boolean): string => (value ? 'Yes' : 'No');

/** The column of a finding's assets, where the request wants one. */
export function assetsColumn<Item>(
  { include_associated_assets: isWanted }: Pick<ReportOptions, 'include_associated_assets'>,
  assetsOf: (item: Item) => { value: string }[],
): SheetColumn<Item>[] {
  const value = (item: Item): string =>
    assetsOf(item)
      .map((it) => it.value)
      .join(', ');
  return isWanted === false
    ? []
    : [{ header: 'Assets', width: 28, value, ...(isWanted && { print: 100 }) }];
}
