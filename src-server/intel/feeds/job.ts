/** One run of a feed. A failure leaves what is stored as it was. */
import { Refusal } from '../../../src-shared/contract/problem.ts';
import { HOUR } from '../../../src-shared/time/clock.ts';
import { inBatches, INTEL_BATCH_RECORDS } from '../../imports/batches.ts';
import { type Format, type Reading, unreadable } from '../../intake/format.ts';
import { openFile } from '../../intake/formats.ts';
import { openContent } from '../../intake/tables/open.ts';
import type { JobRun } from '../../jobs/kinds.ts';
import type { Command } from '../../storage/command.ts';
import { type IntelRecord, isIntel } from '../records.ts';
import { concludeIntake } from '../relevance/review.ts';
import { indicatorId } from '../store/indicators.ts';
import { takeInIntel } from '../take-in.ts';
import { askerFor, PublisherRefusal } from './asking.ts';
import { findFeed, type StoredFeed, updateFeed } from './commands.ts';
import { endDropped, WHOLE_LIST } from './dropped.ts';
import { PROTOCOLS } from './protocols.ts';
import { publicFeed } from './public.ts';

const CHUNK = 256 * 1024;
const RETRY_AFTER = HOUR;

async function readingsOf(
  body: Buffer,
  format?: Format,
): Promise<{ format: string; readings: AsyncIterable<Reading> | Reading[] }> {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for (let at = 0; at < body.length; at += CHUNK) yield body.subarray(at, at + CHUNK);
  }
  if (/^\s*<(!doctype html|html)/i.test(body.toString('utf8', 0, 200)))
    throw unreadable('The answer is a web page, and not a feed. Check the address.');
  if (!format) return openFile(bytes, {});
  const content = await openContent(bytes);
  if (Array.isArray(content)) throw unreadable(`The answer is a workbook, and not ${format.name}.`);
  return { format: format.key, readings: format.read(content) };
}

const filedUnder = ({ menu }: StoredFeed, record: IntelRecord): IntelRecord =>
  menu && record.kind === 'feed-item' ? { ...record, menu } : record;

export async function runFeed({ world, job, step, signal }: JobRun): Promise<void> {
  const { clock, keyring } = world;
  const place = { sql: world.db.read, orgId: job.org_id };
  const stored = await place.sql
    .selectFrom('intel_feeds')
    .selectAll()
    .where('job_id', '=', job.id)
    .executeTakeFirst();
  if (!stored) return;
  const feed = { ...stored, url: (await findFeed(place, stored.id)).url };
  const origin = { source: feed.name, importId: null, acquiredAt: clock.now(), keyring };
  const tally = { read: 0, created: 0, invalid: 0 };
  const seen = new Set<IntelRecord['kind']>();
  let hasRead = false;
  let firstFault: string | undefined;
  const save = (change: Partial<StoredFeed>): Promise<void> =>
    step(0.5, (command) => updateFeed(command, feed.id, change));
  const isWanted = async ({ sql }: Pick<Command, 'sql'>): Promise<boolean> =>
    (
      await sql
        .selectFrom('intel_feeds')
        .select('enabled')
        .where('job_id', '=', job.id)
        .executeTakeFirst()
    )?.enabled === 1;

  async function store(body: Buffer, as?: Format): Promise<void> {
    const { format, readings } = await readingsOf(body, as);
    const listed = format === WHOLE_LIST ? new Set<string>() : null;
    const size = (): number => INTEL_BATCH_RECORDS[world.db.demand(job.org_id)];
    for await (const batch of inBatches(readings, { skip: 0, size, warnings: [] })) {
      const given = batch.flatMap((it) => ('record' in it ? it.record : []));
      const records = given.filter(isIntel).map((record) => filedUnder(feed, record));
      if (records.length < given.length)
        throw unreadable(
          'This holds findings or host names. For a list of malicious hosts, add it as a list of malicious URLs.',
        );
      const refused = batch.filter((it) => 'reason' in it);
      const remarks = batch.flatMap((it) => ('remark' in it ? it.remark : []));
      const { created } = await step(0.5, (command) =>
        takeInIntel(command, origin, records, remarks),
      );
      for (const record of records) {
        seen.add(record.kind);
        if (record.kind === 'indicator') listed?.add(indicatorId(job.org_id, record));
      }
      hasRead ||= records.length + remarks.length > 0;
      firstFault ??= refused[0]?.reason;
      tally.read += records.length + refused.length;
      tally.created += created;
      tally.invalid += refused.length;
    }
    // An empty list is more likely its publisher's fault than the end of every URL.
    if (listed?.size) await endDropped(place, origin, listed, (work) => step(0.7, work));
  }

  async function fetchAll(): Promise<void> {
    for await (const part of PROTOCOLS[feed.kind](
      feed,
      askerFor(world, feed, signal),
      clock.now(),
    )) {
      if (!(await isWanted(place))) return;
      if ('body' in part) await store(part.body, part.format);
      else if ('missing' in part) tally.invalid += 1;
      else if (firstFault && !hasRead && 'etag' in part.bookmark)
        throw unreadable(`None of its records could be read. ${firstFault}`);
      else await save(part.bookmark);
    }
  }

  const failure = await fetchAll().then(
    () => null,
    (error: unknown) => {
      if (error instanceof Refusal) return error;
      throw error;
    },
  );
  // An earlier attempt may have stored CVEs, and stopped before they were matched.
  const hasCves = seen.has('vulnerability') || job.attempt > 1;
  if (seen.size > 0 || hasCves)
    await concludeIntake({ ...place, origin, step: (work) => step(0.9, work) }, hasCves);
  const now = clock.now();
  await save({
    ...tally,
    last_run_at: now,
    failure: failure?.message ?? null,
    ...(failure
      ? {
          due_at: now + RETRY_AFTER,
          not_before: failure instanceof PublisherRefusal ? failure.notBefore : 0,
        }
      : {
          last_success_at: now,
          not_before: origin.acquiredAt + (publicFeed(feed.id)?.least_hours ?? 0) * HOUR,
        }),
  });
  if (failure) throw failure;
}
