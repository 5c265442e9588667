import { z } from 'zod';
import { ById, Id } from '../contract/call.ts';
import type { Delivery } from './outbox.ts';
import { Write } from './unsent.ts';

/** The bridge's channels for work that the server does not have yet. */
export const UNSENT_CHANNELS = {
  submit: Write,
  insistOnUnsent: ById,
  discardUnsent: ById,
  getDrafts: z.null(),
  /** `by` names the window, which need not hear of its own typing. */
  setDraft: z.object({ key: z.string().max(300), text: z.string().max(1_000_000), by: Id }),
};

export interface UnsentReplies {
  submit: Delivery;
  getDrafts: [key: string, text: string][];
}
