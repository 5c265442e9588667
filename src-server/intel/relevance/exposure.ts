/** What the catalogue of vulnerabilities says about findings. */
import { z } from 'zod';
import type { EventRecord } from '../../../src-shared/events/event.ts';
import type { ModuleKey } from '../../../src-shared/events/modules.ts';
import { formatEpss } from '../../../src-shared/intel/intel.ts';
import { toInstant } from '../../../src-shared/time/clock.ts';
import { joined } from '../../intake/json-fields.ts';
import type { Command } from '../../storage/command.ts';
import { inGroupsOf, readJson, type Row } from '../../storage/rows.ts';
import { Affected } from '../records.ts';
import { INTEL_SOURCE, type IntelMatch, matchOf } from './matches.ts';
import { catalogueKeys, type Detected, isAffected, productKey, productsIn } from './products.ts';

type Place = Pick<Command, 'sql' | 'orgId'>;
type Vulnerability = Row<'vulnerabilities'>;
export type Finding = Pick<
  EventRecord,
  'module' | 'title' | 'host' | 'aliases' | 'cves' | 'tags' | 'attributes'
>;

/** In the other modules, the host is someone else's. */
const OWN_HOSTS = new Set<ModuleKey>(['web-apps', 'cve', 'ports', 'ssl', 'dns', 'cloud', 'api']);

/** The organisation whose intelligence counts here, if it has any. A vendor uses its watcher's. */
export async function catalogueOwner({ sql, orgId }: Place): Promise<string | undefined> {
  const home = sql
    .selectFrom('organisations')
    .select(({ fn }) => fn.coalesce('watched_by', 'id').as('id'))
    .where('id', '=', orgId);
  return (
    await sql
      .selectFrom('intel_watches')
      .select('org_id')
      .where('org_id', '=', home)
      .executeTakeFirst()
  )?.org_id;
}

export async function readVulnerabilities(
  { sql, orgId }: Place,
  cves: string[],
): Promise<Map<string, Vulnerability>> {
  const found = new Map<string, Vulnerability>();
  for (const some of inGroupsOf(2000, [...new Set(cves)])) {
    const rows = sql
      .selectFrom('vulnerabilities')
      .selectAll()
      .where((it) => it.and({ org_id: orgId, rejected: 0 }))
      .where('id', 'in', some);
    for (const row of await rows.execute()) found.set(row.id, row);
  }
  return found;
}

const highest = (scores: (number | null)[]): number | null =>
  scores.reduce((most, score) => ((score ?? -1) > (most ?? -1) ? score : most), null);

/** The worst among a finding's CVEs. Its source's own CVSS score stands. */
export function withRisk<Rated extends Pick<EventRecord, 'cves' | 'cvss'>>(
  finding: Rated,
  catalogue: Map<string, Vulnerability>,
): Rated & { epss: number | null; kev: boolean } {
  const known = finding.cves.flatMap((cve) => catalogue.get(cve) ?? []);
  return {
    ...finding,
    cvss: finding.cvss ?? highest(known.map(({ cvss }) => cvss)),
    epss: highest(known.map(({ epss }) => epss)),
    kev: known.some(({ kev }) => kev === 1),
  };
}

export function detectedIn({ attributes: { product, version, technology } }: Finding): Detected[] {
  const named = product ? [{ name: product, version: version ?? null }] : [];
  return technology ? [...named, ...productsIn(technology)] : named;
}

/** The known-exploited CVEs, by the keys of their products. */
export async function readExploitedProducts({ sql, orgId }: Place): Promise<Map<string, string[]>> {
  const rows = await sql
    .selectFrom('vulnerabilities')
    .select(['id', 'kev_vendor', 'kev_product'])
    .where('org_id', '=', orgId)
    .where((it) => it('kev', '=', it.lit(1)))
    .execute();
  const byKey = new Map<string, string[]>();
  for (const { id, kev_vendor, kev_product } of rows)
    for (const key of catalogueKeys(kev_vendor ?? '', kev_product ?? ''))
      byKey.set(key, [...(byKey.get(key) ?? []), id]);
  return byKey;
}

const Ranges = z.array(Affected);

/** An event for each known-exploited CVE that these findings put on a host. */
export async function exposureMatches(
  place: Place,
  all: Finding[],
  exploitedProducts?: Map<string, string[]>,
): Promise<IntelMatch[]> {
  const findings = all.filter(
    ({ module, host, tags }) => host && OWN_HOSTS.has(module) && !tags.includes(INTEL_SOURCE),
  );
  const detections = findings.flatMap((finding) =>
    detectedIn(finding).map((detected) => ({ finding, detected })),
  );
  const byProduct =
    detections.length > 0 ? (exploitedProducts ?? (await readExploitedProducts(place))) : null;
  const suspects = detections.flatMap((it) =>
    (byProduct?.get(productKey(it.detected)) ?? []).map((cve) => ({ ...it, cve })),
  );
  const reported = findings.flatMap((finding) => finding.cves.map((cve) => ({ finding, cve })));
  const catalogue = await readVulnerabilities(
    place,
    [...reported, ...suspects].map(({ cve }) => cve),
  );

  const matches = new Map<string, IntelMatch>();
  for (const { finding, cve } of reported) {
    const known = catalogue.get(cve);
    if (!known?.kev) continue;
    const grounds = `The finding "${finding.title}" reports it on ${finding.host}.`;
    matches.set(`${finding.host} ${cve}`, exposure(finding, known, grounds, true));
  }
  for (const { finding, detected, cve } of suspects) {
    const [known, key] = [catalogue.get(cve), `${finding.host} ${cve}`];
    if (!known || matches.get(key)?.relevance === 'confirmed') continue;
    const verdict = isAffected(detected, readJson(Ranges, known.affected));
    if (verdict === false) continue;
    const runs = `${finding.host} runs ${joined(' ', detected.name, detected.version)}`;
    const grounds = verdict
      ? `${runs}, which is an affected version.`
      : `${runs}. Only the product's name matches, so check whether this version is affected.`;
    matches.set(key, exposure(finding, known, grounds, verdict ?? false, detected));
  }
  return [...matches.values()];
}

function exposure(
  finding: Finding,
  known: Vulnerability,
  grounds: string,
  isSure: boolean,
  detected?: Detected,
): IntelMatch {
  const { id: cve, kev_added_at: added, kev_due_at: due } = known;
  const since = added ? ` since ${toInstant(added).slice(0, 10)}` : '';
  const reason = joined(
    ' ',
    `${cve} is in CISA's catalogue of known exploited vulnerabilities${since}.`,
    known.ransomware === 1 && 'Ransomware campaigns use it.',
    grounds,
  );
  return matchOf(
    { subjectId: cve, relevance: isSure ? 'confirmed' : 'unconfirmed', reason },
    {
      module: 'cve',
      // A host's guesses share one incident, and each certainty has its own.
      issue: isSure ? `known-exploited: ${cve}` : 'known-exploited-product',
      title: joined(': ', `Known-exploited ${cve}`, known.title),
      magnitude: isSure ? 'high' : 'medium',
      host: finding.host,
      aliases: finding.aliases,
      location: cve,
      cves: [cve],
      tags: known.ransomware ? ['ransomware'] : [],
      attributes: {
        product: (detected?.name ?? known.kev_product)?.slice(0, 200),
        version: detected?.version?.slice(0, 200),
      },
      evidence: [
        ['The vulnerability', known.description],
        [
          'Required action',
          joined('\n', known.kev_action, due && `CISA's due date: ${toInstant(due).slice(0, 10)}`),
        ],
        ['EPSS when it was raised', known.epss === null ? null : formatEpss(known.epss)],
      ],
    },
  );
}
