import type { Logger } from 'pino';
import type { Clock } from '../src-shared/time/clock.ts';
import type { Keyring } from './operations/keys/keyring.ts';
import type { Mailer } from './operations/mail/mailer.ts';
import type { Outbound } from './outbound/outbound.ts';
import type { Store } from './storage/store.ts';

/** Everything outside the server's own logic. The desktop, a team and the tests each bring one. */
export interface World {
  db: Store;
  clock: Clock;
  outbound: Outbound;
  keyring: Keyring;
  mailer: Mailer;
  log: Logger;
}
