import { hash } from 'node:crypto';
import type { EventRecord } from '../../src-shared/events/event.ts';
import { DEFAULT_PRIORITY, type Priority } from '../../src-shared/incidents/lifecycle.ts';
import { Query } from '../../src-shared/query/tree.ts';
import { prepareMatcher } from '../query/prepare.ts';
import type { Command } from '../storage/command.ts';
import { readJson } from '../storage/rows.ts';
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
  const byModule = Map.groupBy(rules, ({ row }) => row.module);

  return (record) => {
    const rule = byModule.get(record.module)?.find(({ matches }) => matches(record));
    if (!rule) return null;
    const { rule_id: ruleId, version, priority } = rule.row;
    const group = JSON.stringify([ruleId, rule.groupBy.map((key) => [key, record[key]])]);
    return {
      ruleId,
      version,
      priority: priority ?? DEFAULT_PRIORITY[record.magnitude],
      groupKey: hash('sha256', group, 'base64url').slice(0, 22),
    };
  };
}
