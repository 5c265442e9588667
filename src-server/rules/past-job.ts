/** Applies a rule to the open events that are in no incident. It sends no alerts. */
import { requireRight } from '../../src-shared/access/rights.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { runRules } from '../incidents/grouping.ts';
import type { Sighting } from '../intake/sightings.ts';
import type { JobRun } from '../jobs/kinds.ts';
import type { UserCommand } from '../storage/command.ts';
import { countOf } from '../storage/queries.ts';
import { candidatesOf } from './candidates.ts';
import { makesIncidentsIn } from './engine.ts';
import { attachEvents, readAssetValues, sightingOf } from './past-events.ts';
import { readStanding } from './reach.ts';
import { loadRules, readRulebook } from './rulebook.ts';

const EVENTS_A_STEP = 500;

/** A step leaves nothing for a repeat of it to do, so after an interruption the job starts over. */
export async function applyRuleToPast({ world, job, step }: JobRun): Promise<void> {
  const sql = world.db.read;
  const { rule_id, since } = await sql
    .selectFrom('rule_runs')
    .selectAll()
    .where('id', '=', job.id)
    .executeTakeFirstOrThrow();
  const { rights, now } = await step(0, async (command) => command);
  const book = await readRulebook(sql, await readStanding(sql, job.org_id), now);
  const rule = book.rules.find(({ id }) => id === rule_id);
  if (!rule || !makesIncidentsIn(rule, book.line)) {
    throw refusal('wrong_state', 'The rule no longer makes incidents here.');
  }
  const viewer = { sql, rights, orgId: job.org_id, userId: job.created_by };
  const loose = candidatesOf(viewer, book, [rule], { since, lookUp: 'by-key' })
    .where('incident_id', 'is', null)
    .where('closed_at', 'is', null);
  const total = await countOf(loose);
  for (let after = '', done = 0; ; done += EVENTS_A_STEP) {
    const next = loose.select('id').where('id', '>', after).orderBy('id').limit(EVENTS_A_STEP);
    const ids = (await next.execute()).map(({ id }) => id);
    if (ids.length === 0) return;
    await step(Math.min(done / (total || 1), 1), (command) => {
      requireRight(command, write('incidents'));
      requireRight(command, write(rule.definition.menu_key));
      return applyTo(command, rule_id, ids);
    });
    after = ids.at(-1) ?? '';
  }
}

async function applyTo(by: UserCommand, ruleId: string, ids: string[]): Promise<void> {
  const command = { ...by, userId: null };
  const rules = await loadRules(command);
  const rows = await command.sql
    .selectFrom('events')
    .selectAll()
    .where('id', 'in', ids)
    .orderBy('seen_at')
    .execute();
  const assets = await readAssetValues(command.sql, ids);
  const arrivals = new Map(
    rows
      .filter((row) => row.incident_id === null && row.closed_at === null)
      .map((row) => [sightingOf(row, assets.get(row.id)), row.analysed_at] as const)
      .filter(([{ record }, arrivedAt]) => rules.verdictOn(record, arrivedAt)?.rule.id === ruleId),
  );
  const sightings = [...arrivals.keys()];
  const arrivalOf = (sighting: Sighting): number => arrivals.get(sighting) ?? command.now;
  await runRules(command, rules, { importId: null, sightings, arrivalOf });
  await attachEvents(
    command,
    sightings.filter((it) => it.incidentId),
  );
}
