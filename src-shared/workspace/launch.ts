import { z } from 'zod';

/** What the embedded server tells the process that started it. */
export const LaunchMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready'), url: z.url(), setup_secret: z.string() }),
  /** An upgrade is under way, so the deadline for `ready` should not apply. */
  z.object({ type: z.literal('upgrading') }),
  z.object({ type: z.literal('failed'), message: z.string() }),
]);
export type LaunchMessage = z.output<typeof LaunchMessage>;
