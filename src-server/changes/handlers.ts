import { PassThrough } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import {
  type Change,
  type changeCalls,
  coalesce,
  KEEP_ALIVE_INTERVAL,
} from '../../src-shared/changes/calls.ts';

import { pause } from '../../src-shared/time/clock.ts';
import type { Handlers, UserContext } from '../http/handler.ts';
import { recheckActor } from '../session/actor.ts';
import { createAudience } from './audience.ts';

/** The first change goes at once; those that follow within this time go together. */
const COALESCE_INTERVAL = 50;

export const changeHandlers: Handlers<typeof changeCalls> = {
  async streamChanges(context) {
    const stream = new PassThrough();
    void relay(context, stream)
      .catch((error: unknown) => context.request.log.debug({ err: error }, 'Change stream ended'))
      .finally(() => stream.end());
    void context.reply.type('text/event-stream').header('x-accel-buffering', 'no').send(stream);
  },
};

/** The session is read again before each message, so an ended session hears nothing more. */
async function relay({ world, site, actor }: UserContext, stream: PassThrough): Promise<void> {
  const audibleTo = createAudience(world);
  let pending: Change[] = [];
  let idle = new AbortController();
  let ended = false;
  const end = (): void => {
    ended = true;
    idle.abort();
  };
  const stopListening = world.db.listen({
    onChanges(changes) {
      pending.push(...changes);
      idle.abort();
    },
    // A client that reconnects fetches everything again.
    onGap: end,
  });
  stream.once('close', end);
  site.closing.addEventListener('abort', end);
  try {
    stream.write(': connected\n\n');
    let quietUntil = world.clock.now() + KEEP_ALIVE_INTERVAL;
    // A client that has stopped reading is dropped, and not buffered for.
    while (!stream.writableNeedDrain) {
      await pause(world.clock, Math.max(0, quietUntil - world.clock.now()), idle.signal);
      if (ended) return;
      const changes = coalesce(pending);
      pending = [];
      idle = new AbortController();
      const { principal } = await recheckActor(world, actor);
      const visible = coalesce(await audibleTo(principal, changes));
      // A sign of life out of turn would tell of a change that this client may not hear of.
      if (visible.length > 0 || world.clock.now() >= quietUntil) {
        stream.write(visible.length > 0 ? `data: ${JSON.stringify(visible)}\n\n` : ': alive\n\n');
        quietUntil = world.clock.now() + KEEP_ALIVE_INTERVAL;
      }
      await setTimeout(COALESCE_INTERVAL);
    }
  } finally {
    stopListening();
    site.closing.removeEventListener('abort', end);
  }
}
