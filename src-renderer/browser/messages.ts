import type { Outcome } from '../../src-shared/contract/problem.ts';
import type { Notice } from '../../src-shared/host/bridge.ts';

export type PageMessage =
  | { type: 'hello'; setupSecret: string | null }
  | { type: 'goodbye' }
  | { type: 'invoke'; id: number; channel: string; input: unknown };

export type HostMessage = Notice | { type: 'reply'; id: number; outcome: Outcome<unknown> };
