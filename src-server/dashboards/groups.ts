/** Counts some records by a field, and says for each count which clause selects its records. */
import { type RawBuilder, sql as raw } from 'kysely';
import type { Grouping } from '../../src-shared/dashboards/dashboard.ts';
import type { Counted } from '../../src-shared/dashboards/figure.ts';
import { Magnitude, MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import { isModuleKey, MODULE_NAMES } from '../../src-shared/events/modules.ts';
import {
  CLOSE_REASONS,
  CloseReason,
  PRIORITIES,
  priorityLabel,
  StatusGroup,
  STATUSES,
  statusesNamed,
} from '../../src-shared/incidents/lifecycle.ts';
import { printValue } from '../../src-shared/query/print.ts';
import type { TagNode, TagTree } from '../../src-shared/tags/tree.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { filteredEvents } from '../events/filter.ts';
import { filteredIncidents } from '../incidents/filter.ts';
import { readUserNames } from '../members/queries.ts';
import { lowerCase } from '../query/letter-case.ts';
import { prepareFilter } from '../query/prepare.ts';
import { readJson, Texts } from '../storage/rows.ts';
import { type Reader, totalOf } from './figures.ts';

export interface Group {
  label: string;
  total: number;
  clause: string;
}

/** The records of a list, to be counted in some way. */
export interface Records {
  reader: Reader;
  subject: Counted;
  /** These columns of them, as a table. */
  table: (columns: RawBuilder<unknown>[]) => RawBuilder<unknown>;
}

export async function recordsOf(
  reader: Reader,
  subject: Counted,
  filter: { query: string; time_zone: string },
): Promise<Records> {
  const prepared = await prepareFilter(reader, subject, filter);
  const table: Records['table'] = (columns) => {
    const named = columns.map((column, at) => column.as(`c${at}`));
    return subject === 'events'
      ? raw`${filteredEvents(reader, prepared).select(named)}`
      : raw`${filteredIncidents(reader, prepared).select(named)}`;
  };
  return { reader, subject, table };
}

export async function countBy<Key>(
  { reader, table }: Records,
  key: RawBuilder<Key>,
): Promise<{ key: Key; total: number }[]> {
  const counts = raw<{ key: Key; total: number }>`
    select c0 as key, count(*) as total from ${table([key])} as found group by c0`;
  return (await counts.execute(reader.sql)).rows;
}

const largest = (groups: Group[]): Group[] =>
  groups.toSorted((one, other) => other.total - one.total || one.label.localeCompare(other.label));

/** A host also has the incidents that span several hosts, if one of their events is on it. */
export async function topHosts(records: Records, top: number): Promise<Group[]> {
  const hosts = records.table([raw`host`, raw`case when host is null then id end`]);
  const kept = records.subject === 'events' ? raw`` : raw`materialized`;
  const spanning =
    records.subject === 'events'
      ? raw``
      : raw`union all select host from (select distinct incident_id, host from events
          where incident_id in (select c1 from found where c0 is null)) as spanning`;
  const { rows } = await raw<{ host: string; total: number }>`
    with found as ${kept} ${hosts}
    select host, count(*) as total from (select c0 as host from found ${spanning}) as hosts
    where host is not null group by host order by total desc, host limit ${top}`.execute(
    records.reader.sql,
  );
  return rows.map(({ host, total }) => ({
    label: host,
    total,
    clause: `host:${printValue(host)}`,
  }));
}

/** The commonest issues of each part of the records, in one pass. An issue goes by one of its titles. */
export async function topIssuesBy<Part>(
  { reader, table }: Records,
  partOf: RawBuilder<Part>,
  top: number,
): Promise<(part: Part) => Group[]> {
  const { rows } = await raw<{ part: Part; issue: string; title: string; total: number }>`
    select * from (
      select c2 as part, c0 as issue, min(c1) as title, count(*) as total,
        row_number() over (partition by c2 order by count(*) desc, c0) as place
      from ${table([raw`lower(issue)`, raw`title`, partOf])} as found group by c2, c0
    ) as ranked where place <= ${top + 200} order by place`.execute(reader.sql);
  return (part) => {
    const own = rows.filter((row) => row.part === part);
    // SQL lowers only ASCII.
    const same = [...Map.groupBy(own, ({ issue }) => lowerCase(issue))];
    const groups = same.map(([issue, some]) => ({
      label: some[0]?.title ?? issue,
      total: totalOf(some),
      clause: `issue:${printValue(issue)}`,
    }));
    return largest(groups).slice(0, top);
  };
}

export const topIssues = async (records: Records, top: number): Promise<Group[]> =>
  (await topIssuesBy(records, raw.lit(0), top))(0);

/** A category stands for the tags in it. */
export function tagsIn(tree: TagTree, tag: TagNode): string[] {
  const children = tree.childrenOf(tag.id);
  return (children.length > 0 ? children : [tag]).map(({ name }) => name);
}

/** Each tag counts with those below it. Without `names`, they are all that the records carry. */
export async function countTags(
  records: Records,
  tree: TagTree,
  names?: string[],
): Promise<Group[]> {
  const lists = await countBy(records, raw<string>`tags`);
  const carriers = Map.groupBy(
    lists.flatMap((list) => readJson(Texts, list.key).map((tag) => ({ tag, list }))),
    ({ tag }) => lowerCase(tag),
  );
  const tags = new Set(names ?? [...carriers.keys()].map((tag) => tree.named(tag)?.name ?? tag));
  const groups = [...tags].map((name) => {
    const keys = [name, ...tree.keysBelow([name])].map(lowerCase);
    const carrying = keys.flatMap((key) => carriers.get(key) ?? []).map(({ list }) => list);
    return {
      label: tree.named(name)?.title || name,
      total: totalOf([...new Set(carrying)]),
      clause: `tag:${printValue(name)}`,
    };
  });
  return largest(groups);
}

type Plain = Exclude<Grouping, 'host' | 'issue' | 'tag'>;
type Known = [label: string, clause: string, keys: unknown[]];

/** The fields whose values have an order of their own. */
const ORDERED: Record<
  Exclude<Plain, 'module' | 'assignee'>,
  { column: string; values: Known[] }
> = {
  priority: {
    column: 'priority',
    values: PRIORITIES.map((it) => [priorityLabel(it), `priority:${priorityLabel(it)}`, [it]]),
  },
  magnitude: {
    column: 'magnitude',
    values: Magnitude.options.map((it) => [MAGNITUDE_NAMES[it], `magnitude:${it}`, [it]]),
  },
  status: {
    column: 'status',
    values: StatusGroup.options.map((it) => [
      STATUSES[it].name,
      `status:${it}`,
      statusesNamed([it]),
    ]),
  },
  reason: {
    column: 'close_reason',
    values: [
      ...CloseReason.options.map((it): Known => [CLOSE_REASONS[it].name, `reason:${it}`, [it]]),
      ['Not closed', '-status:closed', [null]],
    ],
  },
};

/** Each is named in the query too, unless the name could mean another of them. */
export async function readAssignees(
  { sql }: Reader,
  ids: (string | null)[],
): Promise<(id: string | null) => Omit<Group, 'total'>> {
  const nameOf = await readUserNames(sql, ids);
  const taken = [...ids.map((id) => fold(nameOf(id) ?? '')), 'me', 'none', 'unassigned'];
  return (id) => {
    const name = nameOf(id);
    if (!id || !name) return { label: 'Unassigned', clause: 'assignee:none' };
    const isUnique = taken.filter((other) => other.includes(fold(name))).length === 1;
    return { label: name, clause: `assignee:${isUnique ? printValue(name) : id}` };
  };
}

export async function countPlain(records: Records, field: Plain): Promise<Group[]> {
  if (field === 'module') {
    const rows = await countBy(records, raw<string>`module`);
    return largest(
      rows.map(({ key, total }) => ({
        label: isModuleKey(key) ? MODULE_NAMES[key] : key,
        total,
        clause: `module:${key}`,
      })),
    );
  }
  if (field === 'assignee') {
    const rows = await countBy(records, raw<string | null>`assignee_id`);
    const personOf = await readAssignees(
      records.reader,
      rows.map(({ key }) => key),
    );
    return largest(rows.map(({ key, total }) => ({ ...personOf(key), total })));
  }
  const { column, values } = ORDERED[field];
  const rows = await countBy(records, raw.ref(column));
  return values.map(([label, clause, keys]) => ({
    label,
    clause,
    total: totalOf(rows.filter(({ key }) => keys.includes(key))),
  }));
}
