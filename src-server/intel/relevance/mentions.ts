/** When an item or an indicator names the organisation, its vendors or its watchwords. */
import type { ModuleKey } from '../../../src-shared/events/modules.ts';
import { refang } from '../../../src-shared/text/evidence.ts';
import { fold } from '../../../src-shared/text/fold.ts';
import { anyOf } from '../../../src-shared/text/patterns.ts';
import { watchwordFinder } from '../../assets/matchers.ts';
import { mayHaveVips } from '../../assets/matching.ts';
import { namesCovering } from '../../hosts/host.ts';
import type { EventDraft } from '../../intake/normalise.ts';
import type { Command } from '../../storage/command.ts';
import type { Row } from '../../storage/rows.ts';
import { hostOf } from '../observables.ts';
import { isActive, observablesOf } from '../store/indicators.ts';
import { textsOf } from '../store/merging.ts';
import { type IntelMatch, matchOf } from './matches.ts';

/** The organisation itself, or one of its vendors. */
interface Party {
  name: string;
  isOwn: boolean;
  /** Its name as `companyWords` gives it. */
  words: string;
}

export interface Interests {
  parties: Party[];
  /** By domain, subdomain or address. */
  hosts: Map<string, Party>;
  watchwordsIn: ReturnType<typeof watchwordFinder>;
}

const LEGAL_FORM = anyOf(
  /inc|incorporated|llc|llp|ltd|limited|plc|corp|corporation|co|company/,
  /gmbh|ag|sa|s a|sas|srl|spa|s p a|bv|nv|ab|oy|pty|pvt|sample data/,
);
const LEGAL_FORMS = new RegExp(` ${LEGAL_FORM}(?= |$)`, 'g');
const SHORTEST_NAME = 3;
const HOST_IN_TEXT = /(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,10}[a-z\d-]{1,63}/g;

const companyWords = (name: string): string =>
  fold(name)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .replace(LEGAL_FORMS, '');

export async function readInterests(command: Pick<Command, 'sql' | 'orgId'>): Promise<Interests> {
  const { sql, orgId } = command;
  const own = await sql
    .selectFrom('organisations')
    .select(['id', 'name'])
    .where('id', '=', orgId)
    .execute();
  const vendors = sql
    .selectFrom('vendors')
    .where((it) => it.and({ org_id: orgId, kind: 'vendor', status: 'enabled' }));
  const parties = new Map(
    [...(await vendors.select(['id', 'name']).execute()), ...own].map(({ id, name }) => [
      id,
      { name, isOwn: id === orgId, words: companyWords(name) },
    ]),
  );
  const enabled = sql.selectFrom('assets').where('state', '=', 'enabled');
  const named = enabled.select(['org_id', 'value']);
  const assets = [
    ...(await named
      .where('org_id', 'in', vendors.select('id'))
      .where('kind', '=', 'domain')
      .execute()),
    ...(await named
      .where('org_id', '=', orgId)
      .where('kind', 'in', ['domain', 'subdomain', 'ip'])
      .execute()),
  ];
  const watchwords = await enabled
    .select(['id', 'kind', 'value', 'match_key', 'modules', 'vip'])
    .where((it) => it.and({ org_id: orgId, kind: 'watchword' }))
    .execute();
  const isLicensed = watchwords.every(({ vip }) => !vip) || (await mayHaveVips(command));
  const hosts = new Map<string, Party>();
  for (const { org_id, value } of assets) {
    const party = parties.get(org_id);
    if (party) hosts.set(value, party);
  }
  return {
    parties: [...parties.values()],
    hosts,
    watchwordsIn: watchwordFinder(watchwords.filter(({ vip }) => isLicensed || !vip)),
  };
}

export function ownerOf(
  { hosts }: Interests,
  host: string,
): { party: Party; asset: string } | undefined {
  for (const asset of namesCovering(host)) {
    const party = hosts.get(asset);
    if (party) return { party, asset };
  }
  return undefined;
}

/** A vendor's host is left out: one such as a file host is in every list of malicious URLs. */
export function indicatorMatches(
  interests: Interests,
  row: Row<'indicators'>,
  now: number,
): IntelMatch[] {
  if (row.revoked || interests.hosts.size === 0) return [];
  return observablesOf(row).flatMap((observable) => {
    const host = hostOf(observable);
    const owner = host && ownerOf(interests, host);
    if (!owner || !owner.party.isOwn) return [];
    const { type, value } = observable;
    const sources = textsOf(row.sources).join(', ');
    const isLive = isActive(row, now);
    const reason = [
      `${value} is listed as malicious (${sources}), and ${owner.asset} is one of your assets.`,
      row.needs_all && 'It is only one part of the pattern that is listed.',
      !isLive && 'The listing has ended, but the host may have been compromised.',
    ];
    return matchOf(
      {
        subjectId: row.id,
        tlp: row.tlp,
        relevance: row.needs_all ? 'unconfirmed' : 'confirmed',
        reason: reason.filter(Boolean).join(' '),
      },
      {
        module: 'web-apps',
        issue: 'listed-as-malicious',
        title: `${host} is listed as malicious`,
        magnitude: isLive && !row.needs_all ? 'high' : 'medium',
        host,
        url: type === 'url' ? value.slice(0, 8000) : null,
        location: value.slice(0, 8000),
        posted_at: row.first_seen_at,
        evidence: [
          ['Indicator', row.name],
          ['Tags', textsOf(row.tags).join(', ')],
          ['Pattern', row.pattern],
        ],
      },
    );
  });
}

type Item = Row<'feed_items'>;

const isOfVictim = ({ nature }: Item): boolean => nature === 'leak' || nature === 'breach';

const moduleOf = ({ menu }: Item): ModuleKey =>
  menu === 'news' || menu === 'cve' ? 'social-discussions' : 'dark-web';

function whereItIs(item: Item): string {
  if (item.nature === 'leak') return `on the leak site of ${textsOf(item.actors).join(', ')}`;
  return item.nature === 'breach' ? `in the ${item.title} breach` : `in "${item.title}"`;
}

const draftOf = (item: Item, subject: string): EventDraft => ({
  module: moduleOf(item),
  source_url: item.url,
  location: `${item.id} · ${subject}`,
  posted_at: item.published_at,
  attributes:
    moduleOf(item) === 'dark-web'
      ? { forum: item.source, author: textsOf(item.actors)[0] }
      : { platform: item.source },
  evidence: [
    [
      `From ${item.source}`,
      [item.title, item.description?.slice(0, 5000)].filter(Boolean).join('\n\n'),
    ],
  ],
});

function partyMatch(item: Item, { name, isOwn }: Party, domain: string | null): IntelMatch {
  const isVictim = isOfVictim(item);
  const isSure = domain !== null && !item.is_doubtful;
  const where = whereItIs(item);
  const reason = domain
    ? `${domain} is named ${where}, and belongs to ${isOwn ? 'you' : `your vendor ${name}`}.`
    : `A name like ${isOwn ? 'yours' : `that of your vendor ${name}`} is ${where}: "${item.title}". ` +
      'Only the name matches, so it may be another company.';
  const kind =
    item.nature === 'leak'
      ? 'on-leak-site'
      : item.nature === 'breach'
        ? 'in-breach'
        : 'in-the-news';
  const isOwnBreach = isOwn && item.nature === 'breach';
  return matchOf(
    {
      subjectId: item.id,
      tlp: item.tlp,
      relevance: isSure ? 'confirmed' : 'unconfirmed',
      reason: item.is_doubtful ? `${reason} ${item.source} has not verified this breach.` : reason,
    },
    {
      ...draftOf(item, name),
      ...(isOwnBreach && { module: 'credentials', attributes: { leak: item.title } }),
      // Without a host, the name keeps one party's incident apart from another's.
      issue: `${isOwn ? 'named' : 'vendor'}-${kind}${domain ? '' : `: ${name}`}`,
      title: `${isOwn ? (domain ?? name) : `Vendor ${name}`} is named ${where}`,
      magnitude: !isVictim ? 'low' : isSure ? 'high' : 'medium',
      host: domain,
      location: item.id,
      tags: isOwn ? [] : ['vendor'],
    },
  );
}

/** An analyst's own report says nothing that the team does not know, and a CVE is matched by host. */
export function itemMatches(interests: Interests, item: Item): IntelMatch[] {
  if (item.revoked || item.nature === 'own' || item.nature === 'exploited') return [];
  const isVictim = isOfVictim(item);
  // The text about a victim names others too, such as whoever found the breach.
  const text = isVictim
    ? `${item.title} ${item.domain ?? ''}`
    : `${item.title} ${item.description ?? ''}`;
  const found = new Map<Party, string | null>();
  for (const host of interests.hosts.size > 0
    ? (fold(refang(text)).match(HOST_IN_TEXT) ?? [])
    : []) {
    const owner = ownerOf(interests, host);
    // Articles link to large vendors all the time.
    if (owner && (isVictim || owner.party.isOwn)) found.set(owner.party, owner.asset);
  }
  if (isVictim) {
    const title = companyWords(item.title);
    for (const party of interests.parties) {
      const { words } = party;
      // One word, such as Apex, is in the names of too many others.
      const isNamed = words.includes(' ') ? ` ${title} `.includes(` ${words} `) : title === words;
      if (isNamed && words.length >= SHORTEST_NAME && !found.has(party)) found.set(party, null);
    }
  }
  if (found.size > 0) return [...found].map(([party, domain]) => partyMatch(item, party, domain));

  const facts = {
    host: null,
    aliases: [],
    port: null,
    url: null,
    source_url: null,
    attributes: {},
  };
  return interests
    .watchwordsIn({ ...facts, module: moduleOf(item), title: text })
    .map(({ value }) =>
      matchOf(
        {
          subjectId: item.id,
          tlp: item.tlp,
          relevance: 'unconfirmed',
          reason: `Your watchword "${value}" is ${whereItIs(item)}, from ${item.source}.`,
        },
        {
          ...draftOf(item, value),
          issue: `watchword-mentioned: ${value}`,
          title: `${value} is mentioned ${whereItIs(item)}`,
          magnitude: isVictim ? 'medium' : 'low',
        },
      ),
    );
}
