import { SECOND } from '../../../src-shared/time/clock.ts';
import type { Row } from '../../storage/rows.ts';
import type { World } from '../../world.ts';
import { Declined, readRetryAfter, Undelivered } from '../failures.ts';
import { inertLine } from '../message.ts';

export interface Target {
  world: World;
  deliveryId: string;
  /** An earlier attempt may have arrived, though its answer did not. */
  isRetry: boolean;
  /** When an attempt last ended with no way to tell whether it had. */
  unansweredAt: number | null;
  integration: Row<'integrations'>;
  url: string;
  secret: string;
}

/** What the log keeps of a delivery that went. */
export type Receipt = Partial<Pick<Row<'deliveries'>, 'reference' | 'reason'>>;

interface Post {
  url?: string;
  headers?: Record<string, string>;
  body: string | Buffer;
  /** Picks the service's own reason out of a refusal. The rest of an answer is never kept. */
  reasonIn?: (answer: string) => string | undefined;
}

const LIMITS = { timeout: 20 * SECOND, maxBytes: 1024 * 1024 };
const PASSING = new Set([408, 425, 429]);

export const outlookAfter = (status: number): 'retrying' | 'failed' =>
  status >= 500 || PASSING.has(status) ? 'retrying' : 'failed';

/** Gives the answer to a request that was accepted. */
export async function post(target: Target, request: Post): Promise<string> {
  const { world, secret } = target;
  const { url = target.url, body, reasonIn } = request;
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'Picket',
    ...request.headers,
  };
  const reply = await world.outbound.request(url, { method: 'POST', headers, body, ...LIMITS });
  const { status } = reply;
  const answer = reply.body.toString();
  if (status >= 200 && status < 300) return answer;

  const said =
    status < 400 ? 'Redirects are not followed, so enter the final address' : reasonIn?.(answer);
  const detail = said ? `: ${inertLine(secret ? said.replaceAll(secret, '…') : said, 400)}` : '';
  const reason = `${new URL(url).host} answered HTTP ${status}${detail}`.replace(/\.?$/, '.');
  if (outlookAfter(status) === 'failed') throw new Declined('failed', reason);
  const notBefore = readRetryAfter(reply.headers['retry-after'], world.clock.now());
  // A fault, or a gateway that gave up waiting, can come after the work was done.
  const Failure = status === 503 || PASSING.has(status) ? Declined : Undelivered;
  throw new Failure('retrying', reason, notBefore);
}
