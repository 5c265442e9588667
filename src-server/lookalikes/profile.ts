import { X509Certificate } from 'node:crypto';
import { getDomain } from 'tldts';
import type { Profile } from '../../src-shared/lookalikes/suspect.ts';
import { toInstant, toOptionalInstant } from '../../src-shared/time/clock.ts';
import { lookUp } from '../checks/dns.ts';
import type { Probe } from '../checks/probe.ts';
import { Survey } from '../checks/survey.ts';
import { handshake } from '../checks/tls.ts';
import { validityOf } from '../outbound/validity.ts';
import { oneLine } from '../intake/one-line.ts';
import { lookUpRecord } from '../rdap/look-up.ts';
import { abuseAddressesOf, registrarOf, timeOfEvent } from '../rdap/record.ts';
import { lookAt } from '../takedowns/sight.ts';
import { surroundingsOf } from './surroundings.ts';

const MOST_LISTED = 10;

const short = (text: string | undefined): string | null =>
  oneLine(text)?.slice(0, 200).toWellFormed() ?? null;

export async function readProfile(
  probe: Probe,
  { host, url }: { host: string; url: string | null },
  userAgent: string,
): Promise<Profile> {
  const survey = new Survey(host, probe.now);
  const root = `https://${host}${probe.ports?.[0] ? `:${probe.ports[0]}` : ''}/`;
  const seen = await lookAt(probe, url ?? root, userAgent);
  const html = seen.files.at(-1)?.content.toString() ?? '';
  const profile: Profile = {
    addresses: seen.addresses.slice(0, MOST_LISTED),
    mail_servers: [],
    name_servers: [],
    registrar: null,
    registered_at: null,
    abuse_addresses: [],
    certificate: null,
    sight: seen.sight,
    detail: short(seen.detail) ?? '',
    page_url: seen.sight === 'live' ? seen.url : null,
    title: short(/<title[^>]{0,200}>([^<]{1,200})</i.exec(html)?.[1]),
    asks_for_password:
      seen.sight === 'live' && /<input[^>]{0,500}type\s*=\s*["']?password/i.test(html),
    gaps: survey.gaps,
  };
  // A free host's mail servers and registration are its own, and say nothing of its customer.
  const domain = surroundingsOf(host).freeHost ? null : getDomain(host);
  if (domain) {
    await survey.attempt('DNS', async () => {
      const records = async (type: 'MX' | 'NS'): Promise<string[]> =>
        ((await lookUp(probe, domain, type)) ?? []).filter(Boolean).slice(0, MOST_LISTED);
      [profile.mail_servers, profile.name_servers] = [await records('MX'), await records('NS')];
    });
    await survey.attempt('The registration', async () => {
      const { record } = await lookUpRecord(probe, domain);
      profile.registrar = short(registrarOf(record));
      profile.registered_at = toOptionalInstant(timeOfEvent(record, 'registration') ?? null);
      profile.abuse_addresses = abuseAddressesOf(record).slice(0, MOST_LISTED);
    });
  }
  const { protocol, port } = new URL(seen.url);
  if (protocol === 'https:' && seen.files.length > 0) {
    await survey.attempt('The certificate', async () => {
      const leaf = new X509Certificate((await handshake(probe, host, Number(port) || 443)).der);
      const issuer = short(/^(?:O|CN)=(.*)$/m.exec(leaf.issuer ?? '')?.[1]) ?? 'Unnamed';
      profile.certificate = { issuer, valid_from: toInstant(validityOf(leaf).start) };
    });
  }
  return profile;
}
