import { z } from 'zod';
import { refusal } from '../../src-shared/contract/problem.ts';
import type { SsoErrand } from '../../src-shared/sign-in/channels.ts';
import type { SsoResult } from '../../src-shared/sign-in/sso.ts';
import { ask } from '../host/bridge.ts';
import { toast } from '../shell/toasts.ts';

const KEY = 'sso-trip';
const Departure = z.object({ verifier: z.string(), from: z.string() });

function report({ purpose, subject, email }: SsoResult): void {
  const who = email && email !== subject ? `${email} (subject ${subject})` : subject;
  if (purpose === 'test')
    toast('success', `The test passed: the provider named ${who}`, { timeout: 10_000 });
  if (purpose === 'link') toast('success', `Linked to ${who}`);
}

/** Goes to an identity provider: through the system's browser, or in a browser by leaving the app. */
export async function travel(errand: SsoErrand): Promise<void> {
  const reply = await ask('startSso', errand);
  if ('purpose' in reply) return report(reply);
  const from = location.pathname + location.search;
  sessionStorage.setItem(KEY, JSON.stringify({ verifier: reply.verifier, from }));
  location.assign(reply.url);
}

const departure = (): z.output<typeof Departure> | undefined =>
  Departure.safeParse(JSON.parse(sessionStorage.getItem(KEY) ?? 'null')).data;

/** The route that this tab left for its identity provider. */
export const departedFrom = (): string => departure()?.from ?? '/login';

export async function arrive(code: string | null): Promise<void> {
  const verifier = departure()?.verifier;
  sessionStorage.removeItem(KEY);
  if (!code || !verifier)
    throw refusal('sso_failed', 'This sign-in was not started in this tab. Start again.');
  report(await ask('finishSso', { code, verifier }));
}
