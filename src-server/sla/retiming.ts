import { applyTerms, saveIncidents } from '../incidents/saving.ts';
import { digestOf } from '../session/secrets.ts';
import type { Command } from '../storage/command.ts';
import type { Sql } from '../storage/store.ts';
import { overdueAlarms, ring } from './clocks.ts';
import { findStoredTerms, type StoredTerms, storedTerms, termsFrom } from './terms.ts';

const NUMBERS_A_STEP = 500;

const digestOfTerms = ({ policy, co_managed_from, time_zone }: StoredTerms): string =>
  (policy ?? co_managed_from) === null
    ? ''
    : digestOf(JSON.stringify([policy, co_managed_from, time_zone]));

/**
 * The organisations whose incidents do not all follow their terms. Comparing finds every cause: a
 * policy, an MSSP's, a change of MSSP, a time zone or a contract.
 */
export async function findOutdated(sql: Sql): Promise<string[]> {
  const applied = new Map(
    (await sql.selectFrom('applied_terms').selectAll().execute()).map((it) => [it.org_id, it]),
  );
  return (await storedTerms(sql).execute())
    .filter((terms) => {
      const { digest = '', next_number = null } = applied.get(terms.org_id) ?? {};
      return digest !== digestOfTerms(terms) || next_number !== null;
    })
    .map(({ org_id }) => org_id);
}

/** Brings the next few incidents under the present terms, the newest first. */
export async function retimeSome(command: Command): Promise<void> {
  const { sql, orgId: org_id, now } = command;
  const stored = await findStoredTerms(sql, org_id);
  const digest = digestOfTerms(stored);
  const applied = await sql
    .selectFrom('organisations')
    .leftJoin('applied_terms', 'org_id', 'id')
    .select(['digest', 'next_number', 'last_incident_number'])
    .where('id', '=', org_id)
    .executeTakeFirstOrThrow();
  const top = applied.digest === digest ? applied.next_number : applied.last_incident_number;
  if (top === null) return;
  const terms = termsFrom(stored);
  const rows = await sql
    .selectFrom('incidents')
    .selectAll()
    .where('org_id', '=', org_id)
    .where('number', '<=', top)
    .where('number', '>', top - NUMBERS_A_STEP)
    .execute();
  const revised = rows.map((before) => {
    const after = { ...before };
    // What the new terms make late at a stroke is marked so, but nobody is woken for it.
    if (before.wake_at === null || before.wake_at > now)
      ring(after, overdueAlarms(before, terms, now));
    applyTerms(after, terms);
    return { before, after };
  });
  await saveIncidents(command, revised);
  const reached = { digest, next_number: top > NUMBERS_A_STEP ? top - NUMBERS_A_STEP : null };
  await sql
    .insertInto('applied_terms')
    .values({ org_id, ...reached })
    .onConflict((on) => on.column('org_id').doUpdateSet(reached))
    .execute();
}
