import { createPrivateKey, X509Certificate } from 'node:crypto';
import fs from 'node:fs';
import type { FastifyInstance } from 'fastify';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { SECOND } from '../../src-shared/time/clock.ts';

export interface CertificateFiles {
  cert: string;
  key: string;
}

const LOOK_INTERVAL = 5 * SECOND;

/** Reads a PEM certificate chain and its key, and checks that they belong together. */
export function readCertificate(files: CertificateFiles): { cert: Buffer; key: Buffer } {
  function read<Parsed>(part: 'cert' | 'key', parse: (pem: Buffer) => Parsed): [Buffer, Parsed] {
    try {
      const pem = fs.readFileSync(files[part]);
      return [pem, parse(pem)];
    } catch (error) {
      const what = part === 'cert' ? 'a PEM certificate' : 'an unencrypted PEM key';
      throw refusal('invalid', `Cannot read ${files[part]} as ${what}: ${messageOf(error)}`);
    }
  }
  const [cert, certificate] = read('cert', (pem) => new X509Certificate(pem.toString()));
  const [key, privateKey] = read('key', createPrivateKey);
  if (certificate.checkPrivateKey(privateKey)) return { cert, key };
  throw refusal('invalid', `${files.key} is not the key of the certificate in ${files.cert}.`);
}

/** Takes up a renewed certificate without a restart. */
export function followRenewals(server: FastifyInstance, files: CertificateFiles): void {
  const listener = server.server;
  if (!('setSecureContext' in listener) || typeof listener.setSecureContext !== 'function') return;
  const present = listener.setSecureContext.bind(listener);
  function reload(): void {
    try {
      present(readCertificate(files));
      server.log.info('The renewed certificate is in use');
    } catch (error) {
      server.log.warn(`The earlier certificate stays in use. ${messageOf(error)}`);
    }
  }
  const watched = [files.cert, files.key];
  // Polling follows the symbolic links that renewal tools swap.
  watched.forEach((file) => fs.watchFile(file, { interval: LOOK_INTERVAL }, reload).unref());
  server.addHook('onClose', async () => watched.forEach((file) => fs.unwatchFile(file, reload)));
}
