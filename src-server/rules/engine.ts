/** What the rules decide. Live processing and the back-test share it, and it touches nothing. */
import { hash } from 'node:crypto';
import type { EventRecord } from '../../src-shared/events/event.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import { DEFAULT_PRIORITY, type Priority } from '../../src-shared/incidents/lifecycle.ts';
import { findField } from '../../src-shared/query/fields.ts';
import {
  type Bound,
  type Condition,
  conditionsOf,
  type Query,
} from '../../src-shared/query/tree.ts';
import { GroupAttribute, type GroupKey } from '../../src-shared/rules/rule.ts';
import type { TagTree } from '../../src-shared/tags/tree.ts';
import { MINUTE } from '../../src-shared/time/clock.ts';
import { neighbourhoodOf } from '../intake/sightings.ts';
import { compileMatcher, factsOfFinding, type Finding } from '../query/match.ts';
import { resolveQuery, type Test } from '../query/resolve.ts';
import { inTriedOrder, runsIn, termsIn } from './reach.ts';
import type { StoredRule } from './stored.ts';

/** All that decides the fate of an organisation's events. */
export interface Rulebook {
  line: string[];
  zone: string;
  tags: TagTree;
  rules: StoredRule[];
  suppressions: { id: string; module: ModuleKey | null; query: Query; expires_at: number }[];
}

/** What the first rule that matches an event makes of it. */
export interface Verdict {
  rule: StoredRule;
  priority: Priority;
  /** Events with the same key belong in one incident. */
  groupKey: string;
}

/** Times such as `-7d` count from when the event arrived. */
export type Matcher = (record: Finding, arrivedAt: number) => boolean;

export interface Judge {
  /** The id of the first suppression that is in force at `now` and matches. */
  suppressionOf: (record: Finding, arrivedAt: number, now: number) => string | undefined;
  verdictOn: (record: Finding, arrivedAt: number) => Verdict | null;
}

function timesIn(condition: Condition): (Bound | null)[] {
  if (!('field' in condition) || findField('findings', condition.field)?.kind !== 'time') return [];
  if (condition.op === 'range') return [condition.min, condition.max];
  if (condition.op === 'in') return condition.values;
  return 'bound' in condition ? [condition.bound] : [];
}

/** Whether it names a time other than by its date. */
export const dependsOnNow = (query: Query): boolean =>
  conditionsOf(query)
    .flatMap(timesIn)
    .some((time) => typeof time === 'string' && !/^\d{4}-\d\d/.test(time));

export const testOf = ({ zone, tags }: Rulebook, query: Query, now: number): Test =>
  resolveQuery(query, {
    subject: 'findings',
    now,
    zone,
    people: () => [],
    descendants: (tag) => tags.keysBelow([tag]),
  });

const MOST_REMEMBERED_TIMES = 1000;

export function matcherOf(book: Rulebook, query: Query): Matcher {
  const compile = (now: number): ((record: Finding) => boolean) =>
    compileMatcher(testOf(book, query, now), factsOfFinding);
  if (!dependsOnNow(query)) return compile(0);
  const compiled = new Map<number, (record: Finding) => boolean>();
  return (record, arrivedAt) => {
    if (compiled.size > MOST_REMEMBERED_TIMES) compiled.clear();
    const matches = compiled.get(arrivedAt) ?? compile(arrivedAt);
    compiled.set(arrivedAt, matches);
    return matches(record);
  };
}

/** A rule's filter, less its exception for this organisation. */
export function filterIn(rule: StoredRule, line: string[]): Query {
  const { query } = rule.definition;
  const exception = termsIn(rule, line)?.exception;
  return exception ? { op: 'and', of: [query, { op: 'not', of: exception }] } : query;
}

/** Whether the judging needs to know the events' assets. */
export const asksAboutAssets = ({ rules, suppressions, line }: Rulebook): boolean =>
  [...rules.map((rule) => filterIn(rule, line)), ...suppressions.map(({ query }) => query)]
    .flatMap(conditionsOf)
    .some((it) => 'field' in it && it.field === 'asset');

/** A rule that only reports takes no event from the rules after it. */
export const makesIncidentsIn = (rule: StoredRule, line: string[]): boolean =>
  rule.definition.enabled && rule.definition.create_incidents && runsIn(rule, line);

export function createJudge(book: Rulebook): Judge {
  const { line } = book;
  const active = book.rules.filter((rule) => makesIncidentsIn(rule, line));
  const rules = inTriedOrder(active, line).map((rule) => ({
    rule,
    matches: matcherOf(book, filterIn(rule, line)),
    keyOf: grouperOf(book, rule),
  }));
  const byModule = Map.groupBy(rules, ({ rule }) => rule.definition.menu_key);
  const suppressions = book.suppressions.map((it) => ({
    ...it,
    matches: matcherOf(book, it.query),
  }));
  return {
    suppressionOf: (record, arrivedAt, now) =>
      suppressions.find(
        ({ module, expires_at, matches }) =>
          expires_at > now &&
          (module ?? record.module) === record.module &&
          matches(record, arrivedAt),
      )?.id,
    verdictOn(record, arrivedAt) {
      const first = byModule.get(record.module)?.find(({ matches }) => matches(record, arrivedAt));
      if (!first) return null;
      const { rule, keyOf } = first;
      return { rule, priority: priorityBy(rule, record), groupKey: keyOf(record) };
    },
  };
}

export const priorityBy = ({ definition }: StoredRule, { magnitude }: EventRecord): Priority =>
  definition.priority ?? DEFAULT_PRIORITY[magnitude];

const ATTRIBUTES = new Set<string>(GroupAttribute.options);
const isAttribute = (key: GroupKey): key is GroupAttribute => ATTRIBUTES.has(key);

function groupValue(key: GroupKey, record: EventRecord, tags: TagTree): unknown {
  if (isAttribute(key)) return record.attributes[key] ?? record.host;
  if (key !== 'tag') return record[key];
  const marked = record.tags.flatMap((name) => {
    const line = tags.lineOf(tags.named(name)?.id ?? '');
    return line.findLast((it) => it.is_alert_group_by)?.tag_id ?? [];
  });
  // Of several, the oldest, so that neither their order nor a move in the tree matters.
  return marked.length > 0 ? Math.min(...marked) : record.host;
}

function grouperOf({ line, tags }: Rulebook, rule: StoredRule): (record: EventRecord) => string {
  const keys = rule.definition.group_by.toSorted();
  // Incidents are found by their key alone, so no two organisations may share one.
  const owner = rule.orgId === line[0] ? rule.id : `${rule.id} ${line[0]}`;
  const isByHost = rule.keysByHost && keys.includes('host');
  return (record) => {
    const group = JSON.stringify([owner, keys.map((key) => [key, groupValue(key, record, tags)])]);
    const digest = hash('sha256', group, 'base64url').slice(0, 22);
    return isByHost ? `${neighbourhoodOf(record.host)}:${digest}` : digest;
  };
}

export const windowOf = ({ definition }: StoredRule): number => definition.window_minutes * MINUTE;

/** When a group with events at these times first has enough of them in one window, if ever. */
export function thresholdReachedAt(rule: StoredRule, times: number[]): number | undefined {
  const sorted = times.toSorted((one, other) => one - other);
  const [others, window] = [rule.definition.threshold - 1, windowOf(rule)];
  return sorted.find((time, index) => time - (sorted[index - others] ?? -Infinity) <= window);
}
