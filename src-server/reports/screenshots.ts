import { setImmediate } from 'node:timers/promises';
import { allows } from '../../src-shared/access/rights.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { incidentDisplayId } from '../../src-shared/incidents/incident.ts';
import { takedownDisplayId } from '../../src-shared/takedowns/takedown.ts';
import type { ReportType } from '../../src-shared/reports/request.ts';
import { count } from '../../src-shared/text/count.ts';
import { readableComments } from '../comments/reading.ts';
import type { Viewer } from '../http/handler.ts';
import { readMarkings, sift } from '../intel/sharing/marked.ts';
import { inGroupsOf } from '../storage/rows.ts';
import { visibleTakedowns } from '../takedowns/records.ts';
import { linkedIds } from './links.ts';
import { printable, type Screenshots } from './pictures.ts';

const MOST_SHOWN = 60;
const MOST_BYTES = 40 * 1024 * 1024;

interface Found {
  id: string;
  caption: string;
  load: () => Promise<{ bytes: Uint8Array } | undefined>;
}

/** The pictures in shared comments, in takedowns' evidence, and of matched web apps. */
export async function readScreenshots(
  viewer: Viewer,
  type: ReportType,
  ids: string[],
  use: { isSent: boolean },
): Promise<Screenshots> {
  const { sql, rights } = viewer;
  const found: Found[] = [];
  const sources = [
    ['incidents', inComments],
    ['events', inComments],
    ['takedowns', inTakedowns],
    ['assets', ofWebApps],
  ] as const;
  for (const [kind, find] of sources) {
    if (!allows(rights, read(kind))) continue;
    let linked = kind === type ? ids : await linkedIds(sql, type, kind, ids);
    if (kind !== 'assets') linked = sift(linked, await readMarkings(sql, kind, linked), use).ids;
    for (const group of inGroupsOf(500, linked)) found.push(...(await find(viewer, group)));
  }

  const shown: Screenshots['shown'] = [];
  let size = 0;
  for (const { id, caption, load } of found) {
    if (shown.length === MOST_SHOWN || size > MOST_BYTES) break;
    const stored = await load();
    const image = stored && printable(id, stored.bytes);
    if (image) shown.push({ ...image, caption });
    size += image?.bytes.length ?? 0;
    await setImmediate();
  }
  const left = found.length - shown.length;
  const note =
    left > 0 ? `${count(left, 'screenshot')} left out: damaged, too large or too many.` : null;
  return { shown, note: found.length === 0 ? 'There are no screenshots of these.' : note };
}

async function inComments({ sql }: Viewer, ids: string[]): Promise<Found[]> {
  const rows = await readableComments(sql, 'customer')
    .innerJoin('attachments', 'attachments.comment_id', 'comments.id')
    .leftJoin('incidents', 'incidents.id', 'comments.subject_id')
    .leftJoin('events', 'events.id', 'comments.subject_id')
    .select(['attachments.id', 'name', 'number', 'events.title'])
    .where('subject_kind', 'in', ['incident', 'event'])
    .where('subject_id', 'in', ids)
    .where('deleted_at', 'is', null)
    .orderBy('attachments.id')
    .execute();
  const contents = sql.selectFrom('attachment_contents').select('bytes');
  return rows
    .filter(({ name }) => /\.(png|jpe?g)$/i.test(name))
    .map(({ id, name, number, title }) => ({
      id,
      caption: `${number ? incidentDisplayId(number) : title} · ${name}`,
      load: () => contents.where('attachment_id', '=', id).executeTakeFirst(),
    }));
}

async function inTakedowns(viewer: Viewer, ids: string[]): Promise<Found[]> {
  const evidence = viewer.sql.selectFrom('takedown_evidence');
  const rows = await evidence
    .innerJoin('takedowns', 'takedowns.id', 'takedown_id')
    .select(['takedown_evidence.id', 'number', 'suspect_url'])
    .where('takedown_id', 'in', visibleTakedowns(viewer).select('id').where('id', 'in', ids))
    .where('content_type', 'in', ['image/png', 'image/jpeg'])
    .orderBy('takedown_evidence.id')
    .execute();
  return rows.map(({ id, number, suspect_url }) => ({
    id,
    caption: `${takedownDisplayId(number)} · ${suspect_url}`,
    load: () => evidence.select('bytes').where('id', '=', id).executeTakeFirst(),
  }));
}

async function ofWebApps({ sql }: Viewer, ids: string[]): Promise<Found[]> {
  const screenshots = sql.selectFrom('screenshots');
  const rows = await screenshots
    .innerJoin('assets', 'assets.id', 'asset_id')
    .select(['id', 'value'])
    .where('id', 'in', ids)
    .orderBy('search_text')
    .execute();
  return rows.map(({ id, value }) => ({
    id,
    caption: value,
    load: () => screenshots.select('bytes').where('asset_id', '=', id).executeTakeFirst(),
  }));
}
