import type { Logger } from 'pino';
import type { Clock } from '../src-shared/time/clock.ts';
import type { Outbound } from './outbound/outbound.ts';
import type { Store } from './storage/store.ts';

/** Everything outside the server's own logic. The desktop, a team and the tests each bring one. */
export interface World {
  db: Store;
  clock: Clock;
  outbound: Outbound;
  log: Logger;
}
