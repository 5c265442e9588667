import { X509Certificate } from 'node:crypto';
import { invalidField } from '../../../src-shared/contract/problem.ts';
import { validityOf } from '../../outbound/validity.ts';

const FIELD = 'certificate_authorities';
const BLOCK = /-----BEGIN CERTIFICATE-----([^-]*)-----END CERTIFICATE-----/g;

/** The certificates in pasted text, however it is indented and whatever stands between them. */
export function readAuthorities(pem: string): X509Certificate[] {
  if (pem.includes('PRIVATE KEY')) {
    throw invalidField(FIELD, 'That holds a private key. Paste only the certificates.');
  }
  const blocks = [...pem.matchAll(BLOCK)];
  if (pem !== '' && blocks.length !== Math.max(1, pem.split('BEGIN CERTIFICATE').length - 1)) {
    throw invalidField(FIELD, 'Paste each certificate whole, from its BEGIN line to its END line.');
  }
  return blocks.map(([, encoded = ''], index) => {
    try {
      const certificate = new X509Certificate(Buffer.from(encoded, 'base64'));
      validityOf(certificate);
      return certificate;
    } catch {
      throw invalidField(FIELD, `Certificate ${index + 1} is damaged and cannot be read.`);
    }
  });
}

/** The common name in a subject or an issuer, or else all of it. */
export const commonName = (name = ''): string =>
  /^CN=(.+)$/m.exec(name)?.[1] ?? name.replaceAll('\n', ', ');
