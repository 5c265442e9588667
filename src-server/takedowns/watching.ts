import {
  DAYS_OFFLINE,
  isOffline,
  SIGHT_NAMES,
  UNDER_WAY,
} from '../../src-shared/takedowns/lifecycle.ts';
import { DAY, HOUR } from '../../src-shared/time/clock.ts';
import { dateIn } from '../../src-shared/time/zones.ts';
import { readOrganisation } from '../alerts/organisation.ts';
import { createProbe } from '../checks/probe.ts';
import { runDueChecks } from '../jobs/due-checks.ts';
import { notify } from '../notifications/notify.ts';
import { type Command, runCommand } from '../storage/command.ts';
import type { World } from '../world.ts';
import { findContacts } from './contacts.ts';
import { addEvidence, screenshotOf } from './evidence.ts';
import { draftNotices } from './notices.ts';
import { addEntry, readTakedown, saveTakedown, type Stored } from './records.ts';
import { lookAt, type Seen } from './sight.ts';
import { setStatus } from './status.ts';
import { visitorFor } from './visitor.ts';

const INTERVALS = { underWay: 4 * HOUR, unknown: HOUR, completed: DAY };
const WATCHED_AFTERWARDS = 90 * DAY;

export function checkDue(world: World, stopping?: AbortSignal): Promise<void> {
  const due = world.db.read
    .selectFrom('takedowns')
    .select(['id', 'org_id'])
    .where('check_at', '<=', world.clock.now())
    .orderBy('is_prepared')
    .orderBy('check_at');
  return runDueChecks(world, { table: 'takedowns', due, check }, stopping);
}

async function check(world: World, claimed: Stored, stopping: AbortSignal): Promise<void> {
  const { org_id: orgId, suspect_url: url } = claimed;
  const probe = createProbe(world.outbound, world.clock.now());
  const visitor = await visitorFor(world, orgId);
  const seen = await lookAt(visitor.probe, url, visitor.userAgent);
  const isNewlyLive = seen.sight === 'live' && claimed.known_sight !== 'live';
  const picture = isNewlyLive
    ? await screenshotOf(visitor.probe.outbound, seen.url, stopping)
    : null;
  if (stopping.aborted) return;
  const contacts = claimed.is_prepared ? null : await findContacts(probe, claimed, seen.addresses);

  await runCommand(world, { orgId, userId: null }, async (command) => {
    const takedown = await readTakedown(command.sql, claimed.id);
    if (!takedown?.check_at) return;
    if (!takedown.is_prepared || isNewlyLive) await addEvidence(command, takedown.id, seen.files);
    if (typeof picture === 'string') await addEntry(command, takedown.id, 'sight', picture);
    else if (picture) await addEvidence(command, takedown.id, [picture]);
    await recordSight(command, takedown, seen);
    if (!contacts || takedown.is_prepared) return;
    await saveTakedown(command, takedown, { is_prepared: 1 });
    for (const gap of contacts.gaps) await addEntry(command, takedown.id, 'notice', gap);
    await draftNotices(command, takedown, contacts.recipients);
  });
}

/** A day counts when it was seen offline on it. A check that could not tell changes nothing. */
async function recordSight(
  command: Command,
  before: Stored,
  { sight, detail }: Seen,
): Promise<void> {
  const { sql, orgId, now } = command;
  const today = dateIn((await readOrganisation(sql, orgId)).time_zone, now);
  const change: Partial<Stored> = { sight, checked_at: now };
  if (sight !== 'unknown') change.known_sight = sight;
  if (isOffline(sight)) {
    change.offline_since = before.offline_since ?? now;
    change.days_offline = before.days_offline + Number(before.offline_on !== today);
    change.offline_on = today;
  } else if (sight !== 'unknown' && before.status !== 'completed') {
    Object.assign(change, { offline_since: null, offline_on: null, days_offline: 0 });
  }
  if (sight !== before.sight)
    await addEntry(command, before.id, 'sight', `${SIGHT_NAMES[sight]}. ${detail}`);

  let after = await saveTakedown(command, before, change);
  const isLongGone =
    isOffline(sight) &&
    after.days_offline >= DAYS_OFFLINE &&
    now - (after.offline_since ?? now) >= DAYS_OFFLINE * DAY;
  if (isLongGone && UNDER_WAY.includes(after.status))
    after = await setStatus(
      command,
      after,
      'completed',
      `It was seen offline on ${after.days_offline} days.`,
    );
  // One that an analyst completed while it still answered stays so, until it has been gone.
  else if (after.status === 'completed' && sight === 'live' && after.offline_since !== null) {
    after = await setStatus(command, after, 'reopened', 'The site is back.');
    await notify(command, [{ userId: null, kind: 'takedown-back', module: after.module }]);
  }
  const isDone = after.status === 'completed';
  const wait = INTERVALS[isDone ? 'completed' : sight === 'unknown' ? 'unknown' : 'underWay'];
  const isOver = isDone && now - (after.completed_at ?? now) > WATCHED_AFTERWARDS;
  await saveTakedown(command, after, { check_at: isOver ? null : now + wait });
}
