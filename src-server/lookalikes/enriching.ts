import { hash } from 'node:crypto';
import { Refusal } from '../../src-shared/contract/problem.ts';
import { DAY, HOUR } from '../../src-shared/time/clock.ts';
import { runDueChecks } from '../jobs/due-checks.ts';
import { findBrowser, takeScreenshot } from '../screenshots/browser.ts';
import { type Command, runCommand } from '../storage/command.ts';
import { visitorFor } from '../takedowns/visitor.ts';
import type { World } from '../world.ts';
import { readProfile } from './profile.ts';
import { isAlive, profileOf, raise, type Stored } from './suspects.ts';

const PICTURE_KEPT_FOR = 14 * DAY;

/** Most fakes come alive in their first month, if ever. */
function nextCheck({ first_seen_at, state }: Stored, now: number): number | null {
  const age = now - first_seen_at;
  if (age < 30 * DAY) return now + DAY;
  return age < 180 * DAY || state === 'watched' ? now + 7 * DAY : null;
}

export function enrichDue(world: World, stopping?: AbortSignal): Promise<void> {
  const due = world.db.read
    .selectFrom('suspects')
    .select(['id', 'org_id'])
    .where('check_at', '<=', world.clock.now())
    .orderBy('score', 'desc');
  return runDueChecks(world, { table: 'suspects', due, check: enrich }, stopping);
}

async function enrich(world: World, claimed: Stored, stopping: AbortSignal): Promise<void> {
  const { id, org_id: orgId, host, imitates } = claimed;
  const { probe, userAgent } = await visitorFor(world, orgId);
  const profile = await readProfile(probe, claimed, userAgent);
  const pageUrl = profile.page_url;
  const wanted: [string, string][] = pageUrl && findBrowser() ? [[host, pageUrl]] : [];
  const port = probe.ports?.[0] ? `:${probe.ports[0]}` : '';
  if (wanted.length > 0 && imitates) wanted.push([imitates, `https://${imitates}${port}/`]);
  const recent = await world.db.read
    .selectFrom('site_pictures')
    .select('host')
    .where('org_id', '=', orgId)
    .where('host', 'in', [host, imitates ?? ''])
    .where('taken_at', '>', probe.now - PICTURE_KEPT_FOR)
    .execute();
  const hasChanged = profile.title !== profileOf(claimed)?.title;
  const pictures: [string, Buffer][] = [];
  for (const [name, url] of wanted) {
    if (recent.some((it) => it.host === name) && !(name === host && hasChanged)) continue;
    try {
      pictures.push([name, await takeScreenshot(probe.outbound, url, stopping)]);
    } catch (error) {
      if (stopping.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      profile.gaps.push(`No screenshot of ${name} was taken. ${error.message}`);
    }
  }

  await runCommand(world, { orgId, userId: null }, async (command) => {
    const { sql, now } = command;
    const before = await sql
      .selectFrom('suspects')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
    if (!before?.check_at) return;
    // A failure of our own network does not wipe out what was known.
    const isBlind = profile.sight === 'unknown' && profile.addresses.length === 0;
    const change = {
      profile: isBlind && before.profile ? before.profile : JSON.stringify(profile),
      checked_at: now,
      check_at: isBlind ? now + 4 * HOUR : nextCheck(before, now),
    };
    await sql.updateTable('suspects').set(change).where('id', '=', id).execute();
    for (const [name, bytes] of pictures) await savePicture(command, name, bytes);
    if (await isNews(command, before, profile))
      await raise(command, world.keyring, { ...before, ...change });
    command.announce('fake-domains', null);
  });
}

/** A resolved event comes back only with its site. One that is watched, or weak, is raised by life. */
async function isNews(
  { sql }: Command,
  suspect: Stored,
  profile: Parameters<typeof isAlive>[0],
): Promise<boolean> {
  if (suspect.state === 'waiting') return profile?.asks_for_password ?? false;
  const before = profileOf(suspect);
  const isNewlyLive = profile?.sight === 'live' && before?.sight !== 'live';
  if (suspect.state === 'watched') {
    const hasStirred = isNewlyLive || (isAlive(profile) && !isAlive(before));
    return Boolean(profile?.asks_for_password) || (before !== null && hasStirred);
  }
  const event = await sql
    .selectFrom('events')
    .select('closed_at')
    .where('id', '=', suspect.event_id ?? '')
    .executeTakeFirst();
  if (!event) return false;
  return event.closed_at === null || isNewlyLive;
}

async function savePicture(
  { sql, orgId: org_id, now }: Command,
  host: string,
  bytes: Buffer,
): Promise<void> {
  const picture = { bytes, sha256: hash('sha256', bytes), taken_at: now };
  await sql
    .insertInto('site_pictures')
    .values({ org_id, host, ...picture })
    .onConflict((clash) => clash.columns(['org_id', 'host']).doUpdateSet(picture))
    .execute();
}
