/** Where each field of the query language is kept for an incident. */
import { sql as raw } from 'kysely';
import { allows } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { inReadableModule } from '../access/modules.ts';
import { byAsset, eventPlace, triagePlaces } from '../events/places.ts';
import { ALL_TEXT } from '../query/resolve.ts';
import { inScope, type Scope } from '../query/scope.ts';
import { type Place, plain, states, type Where } from '../query/sql.ts';
import { dialectOf } from '../storage/dialect.ts';
import { broadLookUp } from '../storage/scans.ts';
import { inOwnEvents } from './own-events.ts';
import { inText } from './text-search.ts';

/** The fields of events that an index holds beside their incident. */
const INDEXED = new Set(['ip', 'cve', 'cvss', 'port', 'source', 'credential']);

/** A field that only events have is asked of the incident's events. */
export function incidentPlace(scope: Scope): Place {
  const { sql, userId } = scope;
  const dialect = dialectOf(sql);
  const places: Record<string, Place> = {
    ...triagePlaces(dialect),
    [ALL_TEXT]: inText(scope),
    // An incident that spans hosts has none of its own.
    host: (comparison) => raw`(${plain(raw`host`)(comparison)}
      or host is null and ${inOwnEvents(dialect, 'host', comparison)})`,
    is: states({
      unread: raw`id not in (select incident_id from incident_reads where user_id = ${userId})`,
      waiting: raw`waiting_until is not null`,
      timed: raw`timed = 1`,
      breached: raw`breached = 1`,
      archived: raw`archived = 1`,
    }),
    priority: plain(raw`priority`),
    id: plain(raw`number`),
    events: plain(raw`event_count`),
    validation: plain(raw`validation`),
    rule: plain(raw`rule_id`),
    rule_version: plain(raw`rule_version`),
    created: plain(raw`created_at`),
    acknowledged: plain(raw`acknowledged_at`),
    due: plain(raw`due_at`),
    waiting: plain(raw`waiting_until`),
    asset: byAsset(dialect, 'incident', scope),
  };
  // The incident is in the scope already. Left at that, an index can answer without reading an event.
  const owned = (field: string): Where =>
    broadLookUp(sql) === 'all' && !INDEXED.has(field) ? inScope(scope) : raw`1 = 1`;
  const inEvents: Place = (comparison) =>
    !allows(scope.rights, read('events'))
      ? raw`1 = 0`
      : raw`id in (
    select incident_id from events where ${owned(comparison.field)} and incident_id is not null
      and ${inReadableModule(scope)} and ${eventPlace(dialect, scope)(comparison)})`;
  return (comparison) => (places[comparison.field] ?? inEvents)(comparison);
}
