import { sql as raw } from 'kysely';
import type { Comparison } from '../query/resolve.ts';
import { patternOf, plain, type Where } from '../query/sql.ts';
import type { Dialect } from '../storage/dialect.ts';
import { escapeLike } from '../storage/queries.ts';

function patternsOf(comparison: Comparison): string[] {
  if (comparison.op === 'fits') return [patternOf(comparison.pieces)];
  return comparison.op === 'equals' ? comparison.values.map(escapeLike) : ['%'];
}

/** Whether any event of the incident at hand has such a text. The migration `scale` makes the functions. */
export function inOwnEvents(
  dialect: Dialect,
  column: 'host' | 'search_text',
  comparison: Comparison,
): Where {
  if (dialect.kind === 'postgres')
    return raw`${raw.raw(`has_event_with_${column}`)}(incidents.id, ${patternsOf(comparison)})`;
  return raw`exists (select 1 from events
    where events.incident_id = incidents.id and ${plain(raw.raw(column))(comparison)})`;
}
