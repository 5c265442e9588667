/** Finding words in incidents. Once an incident's own text is full, its events are searched too. */
import { sql as raw } from 'kysely';
import { inScope, type Scope } from '../query/scope.ts';
import { combine, longText, type Place, type Where } from '../query/sql.ts';
import { dialectOf } from '../storage/dialect.ts';
import { FULL_SEARCH_TEXT } from './drafts.ts';
import { inOwnEvents } from './own-events.ts';

const MOST_RUNS = 12;
/** See the migration that makes `incident_search`. */
const IS_FULL = '"\n\n\n"';

/** Runs of three characters that cover a text. One that is shorter has none. */
function runsOf(text: string): string[] {
  const letters = Array.from(text);
  const starts = letters
    .map((_, at) => at)
    .filter((at) => at + 3 === letters.length || (at % 3 === 0 && at + 3 < letters.length));
  return starts.map((at) => letters.slice(at, at + 3).join(''));
}

export const inText =
  (scope: Scope): Place =>
  (comparison) => {
    const pieces = comparison.op === 'fits' ? comparison.pieces : [];
    const digits = /^\*(?:inc-?|#)?(\d{1,9})\*$/.exec(pieces.join('*'))?.[1];
    const byNumber: Where[] = digits ? [raw`number = ${Number(digits)}`] : [];
    const dialect = dialectOf(scope.sql);
    const found = longText(dialect, raw`search_text`)(comparison);
    const inEvents: Where = raw`(octet_length(search_text) >= ${raw.lit(FULL_SEARCH_TEXT)}
      and ${inOwnEvents(dialect, 'search_text', comparison)})`;
    const matches = combine('or', [found, ...byNumber, inEvents]);

    const runs = pieces.flatMap(runsOf).slice(-MOST_RUNS);
    if (runs.length === 0 || dialect.kind !== 'sqlite') return matches;
    const hasRuns = runs.map((run) => `"${run.replaceAll('"', '""')}"`).join(' AND ');
    const candidates = [
      raw`select rowid from incident_search where incident_search match ${`(${hasRuns}) OR ${IS_FULL}`}`,
      ...byNumber.map((it) => raw`select rowid from incidents where ${inScope(scope)} and ${it}`),
    ];
    return raw`(incidents.rowid in (${raw.join(candidates, raw` union all `)}) and ${matches})`;
  };
