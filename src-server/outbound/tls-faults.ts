import { messageOf } from '../../src-shared/contract/errors.ts';
import { Refusal } from '../../src-shared/contract/problem.ts';

/** Matched by OpenSSL's words, because some libraries replace an error's code with their own. */
const CAUSES: [RegExp, string][] = [
  [
    /self.signed|unable to (get (local )?issuer|verify the first)/i,
    'Its certificate comes from an authority that this server does not trust. A provider admin ' +
      "can add the company's CA in the server settings.",
  ],
  [/certificate has expired/i, 'Its certificate has expired.'],
  [/does not match certificate's altnames/i, 'Its certificate is for another name.'],
  [/wrong version number|packet length too long/i, 'It does not speak TLS on that port.'],
];

/** Says in plain words why a TLS handshake failed, where the cause is a common one. */
export const explainTls = (error: unknown): string | undefined =>
  error instanceof Refusal
    ? undefined
    : CAUSES.find(([pattern]) => pattern.test(messageOf(error)))?.[1];
