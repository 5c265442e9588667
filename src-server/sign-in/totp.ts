const STEP_SECONDS = 30;

/** A new key, and the address that an authenticator app reads from a QR code. */
export async function newAuthenticator(email: string): Promise<{ key: string; uri: string }> {
  const { TOTP } = await import('otpauth');
  const totp = new TOTP({ issuer: 'Picket', label: email, period: STEP_SECONDS });
  return { key: totp.secret.base32, uri: totp.toString() };
}

/** The time step whose RFC 6238 code this is: the present one, or one either side for drift. */
export async function stepOfCode(key: string, code: string, now: number): Promise<number | null> {
  if (!/^\d{6}$/.test(code)) return null;
  const { TOTP } = await import('otpauth');
  const totp = new TOTP({ secret: key, period: STEP_SECONDS });
  const drift = totp.validate({ token: code, timestamp: now, window: 1 });
  return drift === null ? null : totp.counter({ timestamp: now }) + drift;
}
