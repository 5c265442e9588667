/** Matches what is stored against what has arrived since. Each step is safe to repeat. */
import { sql as raw, type SqlBool } from 'kysely';
import { Attributes } from '../../../src-shared/events/event.ts';
import type { Origin } from '../../events/commands.ts';
import { groupIntoIncidents } from '../../incidents/grouping.ts';
import { takeInMatches } from '../../intake/pipeline.ts';
import { attachEvents, readAssetValues, sightingOf } from '../../rules/past-events.ts';
import { type Command, moveTo } from '../../storage/command.ts';
import { flag, inGroupsOf, readJson } from '../../storage/rows.ts';
import type { Sql } from '../../storage/store.ts';
import { siteKey } from '../observables.ts';
import { dateActors } from '../store/links.ts';
import { textsOf } from '../store/merging.ts';
import {
  exposureMatches,
  type Finding,
  readExploitedProducts,
  readVulnerabilities,
  withRisk,
} from './exposure.ts';
import type { IntelMatch } from './matches.ts';
import {
  indicatorMatches,
  type Interests,
  itemMatches,
  ownerOf,
  readInterests,
} from './mentions.ts';

const AT_ONCE = 500;

export interface Review {
  /** For reading. */
  sql: Sql;
  orgId: string;
  origin: Origin;
  /** Runs one transaction, which gives how many incidents it opened. */
  step: (work: (command: Command) => Promise<number>) => Promise<unknown>;
}

async function raise({ step, origin }: Review, matches: IntelMatch[]): Promise<void> {
  for (const some of inGroupsOf(AT_ONCE, matches))
    await step((command) => takeInMatches(command, origin, some));
}

/** What follows a file or a feed, once all of it is stored. */
export async function concludeIntake(review: Review, hadVulnerabilities: boolean): Promise<void> {
  await review.step((command) => dateActors(command).then(() => 0));
  if (!hadVulnerabilities) return;
  const { sql, orgId } = review;
  const products = await readExploitedProducts(review);
  const watched = await sql
    .selectFrom('vendors')
    .select('id')
    .where('org_id', '=', orgId)
    .execute();
  for (const { id: owner } of [{ id: orgId }, ...watched]) {
    const candidates = await sql
      .selectFrom('events')
      .select('id')
      .where('org_id', '=', owner)
      .where(
        raw<SqlBool>`(cves <> '[]' or attributes like '%"product":%' or attributes like '%"technology":%')`,
      )
      .execute();
    for (const group of inGroupsOf(AT_ONCE, candidates))
      await reviewFindings(
        review,
        owner,
        group.map(({ id }) => id),
        products,
      );
  }
  await reviewProbes(review, await readInterests(review));
}

async function reviewFindings(
  review: Review,
  owner: string,
  ids: string[],
  products: Map<string, string[]>,
): Promise<void> {
  const rows = await review.sql
    .selectFrom('events')
    .select([
      'id',
      'module',
      'title',
      'host',
      'aliases',
      'cves',
      'tags',
      'attributes',
      'cvss',
      'epss',
      'kev',
      'closed_at',
    ])
    .where('id', 'in', ids)
    .execute();
  const findings = rows.map((row) => ({
    ...row,
    cves: textsOf(row.cves),
    tags: textsOf(row.tags),
    aliases: row.aliases.split(' ').filter(Boolean),
    attributes: readJson(Attributes, row.attributes),
  }));
  const catalogue = await readVulnerabilities(
    review,
    findings.flatMap(({ cves }) => cves),
  );
  const changed = findings.flatMap(({ id, cves, ...before }) => {
    const { cvss, epss, kev } = withRisk({ cves, cvss: before.cvss }, catalogue);
    const isSame = cvss === before.cvss && epss === before.epss && flag(kev) === before.kev;
    return isSame ? [] : { id, risk: { cvss, epss, kev: flag(kev) } };
  });
  if (changed.length > 0) {
    await review.step(async (by) => {
      const command = { ...moveTo(by, owner), userId: null };
      for (const same of Map.groupBy(changed, ({ risk }) => JSON.stringify(risk)).values())
        await by.sql
          .updateTable('events')
          .set({ ...same[0]?.risk })
          .where(
            'id',
            'in',
            same.map(({ id }) => id),
          )
          .execute();
      command.announce('events', null);
      return judgeAgain(
        command,
        changed.map(({ id }) => id),
      );
    });
  }
  if (owner !== review.orgId) return;
  const open = findings.filter(({ closed_at }) => closed_at === null);
  await raise(review, await exposureMatches(review, open, products));
}

/** A rule may ask about CVSS, EPSS or KEV, so an event that is in no incident gets another hearing. */
async function judgeAgain(command: Command, ids: string[]): Promise<number> {
  const rows = await command.sql.selectFrom('events').selectAll().where('id', 'in', ids).execute();
  const assets = await readAssetValues(command.sql, ids);
  const sightings = rows
    .filter((row) => row.incident_id === null && row.closed_at === null)
    .map((row) => sightingOf(row, assets.get(row.id)));
  const opened = await groupIntoIncidents(command, null, sightings);
  await attachEvents(
    command,
    sightings.filter(({ incidentId }) => incidentId),
  );
  return opened;
}

/** A prober such as httpx makes no events. What it saw is in the notes of the names that it found. */
async function reviewProbes(review: Review, interests: Interests): Promise<void> {
  const probed = await review.sql
    .selectFrom('discovered_assets')
    .select(['value', 'note'])
    .where('org_id', '=', review.orgId)
    .where('state', 'in', ['waiting', 'accepted'])
    .where('note', 'like', 'HTTP %')
    .execute();
  const findings = probed
    .filter(({ value }) => ownerOf(interests, value)?.party.isOwn)
    .map(({ value: host, note }): Finding => ({
      module: 'web-apps',
      title: host,
      host,
      aliases: [],
      cves: [],
      tags: [],
      attributes: { technology: note ?? '' },
    }));
  await raise(review, await exposureMatches(review, findings));
}

/** What follows a change to the assets, watchwords or vendors. */
export async function reviewInterests(review: Review, now: number): Promise<void> {
  const { sql, orgId } = review;
  const interests = await readInterests(review);
  const sites = new Set(
    [...interests.hosts].flatMap(([host, { isOwn }]) => (isOwn ? siteKey(host) : [])),
  );
  for (const keys of inGroupsOf(AT_ONCE, [...sites])) {
    const listed = await sql
      .selectFrom('indicator_keys')
      .select('indicator_id')
      .where('org_id', '=', orgId)
      .where('key', 'in', keys)
      .execute();
    for (const group of inGroupsOf(AT_ONCE, listed)) {
      const rows = await sql
        .selectFrom('indicators')
        .selectAll()
        .where(
          'id',
          'in',
          group.map((it) => it.indicator_id),
        )
        .execute();
      await raise(
        review,
        rows.flatMap((row) => indicatorMatches(interests, row, now)),
      );
    }
  }
  const items = await sql
    .selectFrom('feed_items')
    .select('id')
    .where('org_id', '=', orgId)
    .where('nature', 'not in', ['own', 'exploited'])
    .execute();
  for (const group of inGroupsOf(AT_ONCE, items)) {
    const rows = await sql
      .selectFrom('feed_items')
      .selectAll()
      .where(
        'id',
        'in',
        group.map(({ id }) => id),
      )
      .execute();
    await raise(
      review,
      rows.flatMap((row) => itemMatches(interests, row)),
    );
  }
  await reviewProbes(review, interests);
}
