import { X509Certificate } from 'node:crypto';
import { DAY, toInstant } from '../../src-shared/time/clock.ts';
import { isAddress } from '../hosts/host.ts';
import { type Handshake, shakeHands } from '../outbound/handshake.ts';
import { silenceOf } from '../outbound/silence.ts';
import { validityOf } from '../outbound/validity.ts';
import type { Probe } from './probe.ts';
import type { Details, Survey } from './survey.ts';

const EXPIRES_SOON = 14 * DAY;
const LEAST_BITS = { rsa: 2048, curve: 224 };

/** OpenSSL gives one fault only, and these hide any fault of the chain. */
const FAULTS_OF_TIME = ['CERT_HAS_EXPIRED', 'CERT_NOT_YET_VALID'];

export async function handshake(
  probe: Probe,
  host: string,
  port: number,
  newest?: 'TLSv1.1',
): Promise<Handshake> {
  await probe.turn();
  return shakeHands(probe.outbound, { host, port, newest, timeout: probe.timeout });
}

/** `isNamed` is whether clients are meant to reach it as `host`, which an address seldom is. */
export function judgeCertificate(
  { now }: Probe,
  survey: Survey,
  port: number,
  { der, bits, fault, protocol }: Handshake,
  isNamed: boolean,
): void {
  const { host } = survey;
  const leaf = new X509Certificate(der);
  const { start, end } = validityOf(leaf);
  const nameIn = (lines: string | undefined): string | undefined =>
    /^CN=(.*)$/m.exec(lines ?? '')?.[1] ?? lines?.replaceAll('\n', ', ');
  const saying = (label: string, text: string): Details => ({
    location: `${port}/tcp`,
    attributes: {
      protocol,
      subject: nameIn(leaf.subject),
      issuer: nameIn(leaf.issuer),
      valid_from: toInstant(start),
      expires_at: toInstant(end),
      names: leaf.subjectAltName?.replace(/(DNS|IP Address):/g, '').slice(0, 500),
      serial: leaf.serialNumber,
    },
    evidence: [
      [label, text],
      ['SHA-256 fingerprint', leaf.fingerprint256],
    ],
  });

  const period = saying('Valid', `From ${toInstant(start)} to ${toInstant(end)}`);
  survey.judge('certificate-expired', port, end < now && period);
  survey.judge('certificate-expiring', port, end >= now && end - now <= EXPIRES_SOON && period);
  survey.judge('certificate-not-yet-valid', port, start > now && period);

  if (isNamed) {
    const fits = isAddress(host)
      ? leaf.checkIP(host)
      : leaf.checkHost(host, { partialWildcards: false });
    const names = leaf.subjectAltName ?? nameIn(leaf.subject) ?? 'None';
    survey.judge('certificate-wrong-name', port, !fits && saying('Its names', names));
  }

  const isSelfSigned =
    fault !== null && leaf.issuer === leaf.subject && leaf.verify(leaf.publicKey);
  const verdict = saying('Verification', fault ?? '');
  survey.judge('certificate-self-signed', port, isSelfSigned && verdict);
  const isHidden = FAULTS_OF_TIME.includes(fault ?? '') && (end < now || start > now);
  if (isSelfSigned || !isHidden)
    survey.judge('certificate-chain-broken', port, fault !== null && !isSelfSigned && verdict);

  const type = leaf.publicKey.asymmetricKeyType ?? 'unknown';
  const isWeak = bits !== undefined && bits < LEAST_BITS[type === 'ec' ? 'curve' : 'rsa'];
  const key = saying('Key', `${type.toUpperCase()}, ${bits} bits`);
  survey.judge('certificate-weak-key', port, isWeak && !type.startsWith('ed') && key);
}

export async function checkOldProtocols(probe: Probe, survey: Survey, port: number): Promise<void> {
  const old = await handshake(probe, survey.host, port, 'TLSv1.1').catch((error: unknown) => {
    // A server refuses a version with an alert, or just hangs up.
    if (silenceOf(error) !== 'rejected') throw error;
    return null;
  });
  survey.judge(
    'tls-old-protocol',
    port,
    old !== null && {
      location: `${port}/tcp`,
      attributes: { protocol: old.protocol },
      evidence: [
        ['Handshake', `Offered nothing newer than TLS 1.1, it agreed on ${old.protocol}.`],
      ],
    },
  );
}
