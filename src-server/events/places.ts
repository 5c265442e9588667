/** Where each field of the query language is kept for an event. */
import { sql as raw } from 'kysely';
import { ALL_TEXT } from '../query/resolve.ts';
import { inScope, type Scope } from '../query/scope.ts';
import {
  amongMany,
  jsonList,
  jsonMember,
  longText,
  mixedCase,
  type Place,
  plain,
  spacedList,
  states,
  type Where,
} from '../query/sql.ts';
import type { Dialect } from '../storage/dialect.ts';

/** The fields that events and incidents keep alike. */
export const triagePlaces = (dialect: Dialect): Record<string, Place> => ({
  module: plain(raw`module`),
  magnitude: plain(raw`magnitude`),
  status: plain(raw`status`),
  reason: plain(raw`close_reason`),
  assignee: amongMany(dialect, raw`assignee_id`),
  host: plain(raw`host`),
  title: mixedCase(dialect, raw`title`),
  issue: mixedCase(dialect, raw`issue`),
  tag: jsonList(dialect, raw`tags`),
  updated: plain(raw`updated_at`),
  seen: plain(raw`last_seen_at`),
  closed: plain(raw`closed_at`),
});

export const byAsset =
  (dialect: Dialect, kind: 'event' | 'incident', scope: Scope): Place =>
  (comparison) => raw`id in (
    select ${raw.ref(`${kind}_id`)} from ${raw.table(`${kind}_assets`)} where asset_id in (
      select id from assets where ${inScope(scope)} and ${mixedCase(dialect, raw`value`)(comparison)}))`;

const withheldBy = (cause: Where): Where =>
  raw`(incident_id is null and id in (select event_id from withheld_events where ${cause}))`;

export function eventPlace(dialect: Dialect, scope: Scope): Place {
  const places: Record<string, Place> = {
    ...triagePlaces(dialect),
    [ALL_TEXT]: longText(dialect, raw`search_text`),
    is: states({
      vip: raw`vip = 1`,
      flagged: raw`flagged = 1`,
      suppressed: withheldBy(raw`suppression_id is not null`),
      'under-threshold': withheldBy(raw`group_key is not null`),
    }),
    suppression: (comparison) => withheldBy(plain(raw`suppression_id`)(comparison)),
    ip: spacedList(raw`addresses`),
    cve: jsonList(dialect, raw`cves`),
    port: plain(raw`port`),
    cvss: plain(raw`cvss`),
    epss: plain(raw`epss`),
    kev: states({ true: raw`kev = 1`, false: raw`kev = 0` }),
    url: mixedCase(dialect, raw`url`),
    location: mixedCase(dialect, raw`location`),
    source: mixedCase(dialect, raw`source`),
    credential: plain(raw`credential_status`),
    created: plain(raw`analysed_at`),
    posted: plain(raw`posted_at`),
    scanned: plain(raw`scanned_at`),
    asset: byAsset(dialect, 'event', scope),
    incident: (comparison) =>
      comparison.op === 'has'
        ? raw`incident_id is not null`
        : raw`incident_id in (select id from incidents where ${inScope(scope)} and ${plain(raw`number`)(comparison)})`,
  };
  const attribute = jsonMember(dialect, raw`attributes`);
  return (comparison) => (places[comparison.field] ?? attribute)(comparison);
}
