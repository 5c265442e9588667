import { Secret } from 'otpauth';
import { expect, test } from 'vitest';
import { stepOfCode } from '../../src-server/sign-in/totp.ts';

const KEY = Secret.fromUTF8('12345678901234567890').base32;

// RFC 6238, appendix B, for SHA-1. A code of six digits is the end of the one of eight.
test.for([
  [59, '94287082', 0x1],
  [1_111_111_109, '07081804', 0x23523ec],
  [1_111_111_111, '14050471', 0x23523ed],
  [1_234_567_890, '89005924', 0x273ef07],
  [2_000_000_000, '69279037', 0x3f940aa],
  [20_000_000_000, '65353130', 0x27bc86aa],
])('at %i s the code is %s, for one step either way', async ([seconds, code, step]) => {
  const stepAt = (drift) => stepOfCode(KEY, code.slice(2), (seconds + drift) * 1000);
  expect(await Promise.all([-30, 0, 30, 60].map(stepAt))).toEqual([step, step, step, null]);
});
