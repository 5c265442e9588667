import { requireRight } from '../../src-shared/access/rights.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { Refusal } from '../../src-shared/contract/problem.ts';
import type { AddedEvents, NewEvent } from '../../src-shared/events/calls.ts';
import type { EventRecord } from '../../src-shared/events/event.ts';
import { recordActivity } from '../activity/activity.ts';
import { parseDate } from '../intake/dates.ts';
import { BadRecord } from '../intake/format.ts';
import { normaliseEvent } from '../intake/normalise.ts';
import { takeInEvents } from '../intake/pipeline.ts';
import { fingerprintOf } from '../intake/sightings.ts';
import type { Keyring } from '../operations/keys/keyring.ts';
import type { UserCommand } from '../storage/command.ts';

const timeOf = (typed: string | null | undefined): number | null =>
  typed?.trim() ? parseDate(typed) : null;

/** Takes events that were typed or sent by a script through the same pipeline as a file's. */
export async function addEvents(
  command: UserCommand,
  keyring: Keyring,
  { events, source }: { events: NewEvent[]; source: string },
): Promise<AddedEvents> {
  const { sql, orgId, now } = command;
  const refused: AddedEvents['refused'] = [];
  const records = events.map((given, index): EventRecord | null => {
    try {
      requireRight(command, write(given.module));
      return normaliseEvent({
        ...given,
        seen_at: timeOf(given.seen_at),
        posted_at: timeOf(given.posted_at),
        evidence: given.evidence?.map(({ label, text }) => [label, text]),
      });
    } catch (error) {
      if (!(error instanceof BadRecord || error instanceof Refusal)) throw error;
      refused.push({ index, reason: error.message });
      return null;
    }
  });
  const prints = records.map((record) => (record ? fingerprintOf(orgId, record) : ''));
  const readIds = async (): Promise<Map<string, string>> => {
    const rows = await sql
      .selectFrom('events')
      .select(['id', 'fingerprint'])
      .where('fingerprint', 'in', prints)
      .orderBy('occurrence')
      .execute();
    return new Map(rows.map(({ id, fingerprint }) => [fingerprint, id]));
  };

  const known = new Set((await readIds()).values());
  const origin = { source, keyring, importId: null, acquiredAt: now };
  const taken = await takeInEvents(
    command,
    origin,
    records.filter((record) => record !== null),
  );
  const ids = await readIds();
  await recordActivity(
    command,
    ...[...ids.values()]
      .filter((id) => !known.has(id))
      .map((id) => ({ subject: ['event', id], action: 'created' }) as const),
  );
  return { ...taken, refused, ids: prints.map((print) => ids.get(print) ?? null) };
}
