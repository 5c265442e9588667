import { hash } from 'node:crypto';
import type { EventRecord } from '../../src-shared/events/event.ts';
import { DEFAULT_PRIORITY, type Priority } from '../../src-shared/incidents/lifecycle.ts';
import { Query } from '../../src-shared/query/tree.ts';
import { GroupAttribute, type GroupKey } from '../../src-shared/rules/rule.ts';
import { TagTree } from '../../src-shared/tags/tree.ts';
import { prepareMatcher } from '../query/prepare.ts';
import type { Command } from '../storage/command.ts';
import { readJson } from '../storage/rows.ts';
import { readTagTree } from '../tags/tree.ts';
import { currentVersions, GroupKeys } from './queries.ts';

/** What the first rule that matches an event makes of it. */
export interface Verdict {
  ruleId: string;
  version: number;
  priority: Priority;
  /** Events with the same key belong in one incident. */
  groupKey: string;
}

export type Judge = (record: EventRecord) => Verdict | null;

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

/** Prepares an organisation's enabled rules as they stand in this transaction. */
export async function loadRules(command: Command): Promise<Judge> {
  const rows = await currentVersions(command).where('enabled', '=', 1).execute();
  const rules = await Promise.all(
    rows.map(async (row) => ({
      row,
      matches: await prepareMatcher(command, readJson(Query, row.query)),
      groupBy: readJson(GroupKeys, row.group_by).toSorted(),
    })),
  );
  const groupsByTag = rules.some(({ groupBy }) => groupBy.includes('tag'));
  const tags = groupsByTag ? await readTagTree(command.sql, command.orgId) : new TagTree([]);
  const byModule = Map.groupBy(rules, ({ row }) => row.module);

  return (record) => {
    const rule = byModule.get(record.module)?.find(({ matches }) => matches(record));
    if (!rule) return null;
    const { rule_id: ruleId, version, priority } = rule.row;
    const group = JSON.stringify([
      ruleId,
      rule.groupBy.map((key) => [key, groupValue(key, record, tags)]),
    ]);
    return {
      ruleId,
      version,
      priority: priority ?? DEFAULT_PRIORITY[record.magnitude],
      groupKey: hash('sha256', group, 'base64url').slice(0, 22),
    };
  };
}
