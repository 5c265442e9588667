import { requireRight } from '../../src-shared/access/rights.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { isWorse } from '../../src-shared/events/magnitude.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { recordActivity } from '../activity/activity.ts';
import { notifyOfP0s } from '../notifications/notify.ts';
import { readTerms } from '../sla/terms.ts';
import type { Command, UserCommand } from '../storage/command.ts';
import { insertRows, readJson, type Row, Texts } from '../storage/rows.ts';
import { extendSearchText } from './drafts.ts';
import { visibleIncidents } from './filter.ts';
import { insertIncidents, newIncident, saveIncidents } from './saving.ts';

type Incident = Row<'incidents'>;

/** Enough different texts to fill an incident's own, after which its events are searched. */
const TEXTS_READ = 500;

/** An incident made by hand. It has no events until some join and it is refreshed. */
export async function openIncident(
  command: UserCommand,
  given: Parameters<typeof newIncident>[1] & { tags?: string[] },
): Promise<Incident> {
  requireRight(command, write('incidents'));
  requireRight(command, write(given.module));
  const tags = JSON.stringify(given.tags ?? []);
  const incident = { ...newIncident(command, given), tags, created_by: command.userId };
  await insertIncidents(command, [incident], await readTerms(command));
  await recordActivity(command, { subject: ['incident', incident.id], action: 'created' });
  await notifyOfP0s(command, [incident]);
  return incident;
}

/** Works out again what at most 500 incidents have from their events, after some joined or left. */
export async function refreshIncidents(command: Command, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const { sql, now } = command;
  const events = sql.selectFrom('events').where('incident_id', 'in', ids);
  const rows = await sql.selectFrom('incidents').selectAll().where('id', 'in', ids).execute();
  const tallies = await events
    .select(['incident_id', 'magnitude'])
    .select(({ fn }) => [fn.countAll<number>().as('count'), fn.max('last_seen_at').as('seen')])
    .groupBy(['incident_id', 'magnitude'])
    .execute();
  const ranked = events
    .select(['incident_id', 'search_text'])
    .select(({ fn }) =>
      fn
        .agg<number>('row_number')
        .over((over) => over.partitionBy('incident_id').orderBy('search_text'))
        .as('place'),
    )
    .groupBy(['incident_id', 'search_text']);
  const texts = await sql
    .selectFrom(ranked.as('ranked'))
    .selectAll()
    .where('place', '<=', TEXTS_READ)
    .execute();
  const talliesOf = Map.groupBy(tallies, (it) => it.incident_id);
  const textsOf = Map.groupBy(texts, (it) => it.incident_id);

  const revised = rows.map((before) => {
    const own = talliesOf.get(before.id) ?? [];
    const after = { ...before, event_count: 0, updated_at: now };
    for (const [index, { magnitude, count, seen }] of own.entries()) {
      after.event_count += count;
      if (index === 0 || isWorse(magnitude, after.magnitude)) after.magnitude = magnitude;
      if (index === 0 || seen > after.last_seen_at) after.last_seen_at = seen;
    }
    after.search_text = fold(before.title);
    const lines = textsOf.get(before.id)?.flatMap((it) => it.search_text.split('\n')) ?? [];
    extendSearchText(after, [before.host, ...readJson(Texts, before.tags), ...lines]);
    return { before, after };
  });
  await saveIncidents(command, revised);
  await sql.deleteFrom('incident_assets').where('incident_id', 'in', ids).execute();
  await sql
    .insertInto('incident_assets')
    .columns(['incident_id', 'asset_id'])
    .expression(
      events
        .innerJoin('event_assets', 'event_id', 'events.id')
        .select(['incident_id', 'asset_id'])
        .distinct(),
    )
    .execute();
}

/** Gives how many of the incidents the user may see. */
export async function markRead(
  command: UserCommand,
  ids: string[],
  isRead: boolean,
): Promise<number> {
  const { sql, userId: user_id } = command;
  const found = await visibleIncidents(command, 'by-key')
    .select('id')
    .where('id', 'in', ids)
    .execute();
  if (found.length === 0) return 0;
  const reads = found.map(({ id }) => ({ incident_id: id, user_id }));
  if (isRead) await insertRows(sql, 'incident_reads', reads, 'skip');
  else {
    await sql
      .deleteFrom('incident_reads')
      .where(
        'incident_id',
        'in',
        found.map(({ id }) => id),
      )
      .where('user_id', '=', user_id)
      .execute();
  }
  command.announce('reads', user_id);
  return found.length;
}
