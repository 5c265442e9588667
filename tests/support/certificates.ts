import { execFileSync } from 'node:child_process';

/** A new self-signed certificate for loopback, with its key. */
export function selfSigned(name = 'Company CA') {
  const words = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout -'.split(' ');
  const names = ['-subj', `/CN=${name}`, '-addext', 'subjectAltName=IP:127.0.0.1'];
  const pem = execFileSync('openssl', [...words, ...names], { stdio: 'pipe' }).toString();
  const start = pem.indexOf('-----BEGIN CERTIFICATE');
  return { key: pem.slice(0, start), cert: pem.slice(start) };
}
