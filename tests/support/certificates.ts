import { execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from './programs.ts';

const CURVE = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256'];

function make(words, cwd) {
  const all = ['req', '-x509', '-nodes', '-keyout', '-', ...words];
  const pem = execFileSync('openssl', all, { stdio: 'pipe', cwd }).toString();
  const start = pem.indexOf('-----BEGIN CERTIFICATE');
  return { key: pem.slice(0, start), cert: pem.slice(start) };
}

/** A new self-signed certificate for loopback, with its key. */
export const selfSigned = (name = 'Company CA') =>
  make([...CURVE, '-subj', `/CN=${name}`, '-addext', 'subjectAltName=IP:127.0.0.1']);

/** The same certificate, valid from a 99th month. */
export function withDamagedDate(pem) {
  const der = Buffer.from(new X509Certificate(pem).raw);
  der.write('99', /\d{12}Z/.exec(der.toString('latin1')).index + 2);
  return `-----BEGIN CERTIFICATE-----\n${der.toString('base64')}\n-----END CERTIFICATE-----`;
}

/** A certificate for a name and those under it, with its key. Without an issuer it signs itself. */
export function certify(name, { issuer, isAuthority = false, days = 365, key = '' } = {}) {
  const folder = scratchFolder();
  const words = [
    ...(key ? ['-newkey', key] : CURVE),
    '-days',
    String(days),
    '-subj',
    `/CN=${name}`,
  ];
  words.push('-config', 'empty.cnf', '-addext', `basicConstraints=critical,CA:${isAuthority}`);
  writeFileSync(path.join(folder, 'empty.cnf'), '');
  if (!isAuthority) words.push('-addext', `subjectAltName=DNS:${name},DNS:*.${name}`);
  if (issuer) {
    writeFileSync(path.join(folder, 'issuer.pem'), issuer.key + issuer.cert);
    words.push('-CA', 'issuer.pem');
  }
  try {
    return make(words, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
