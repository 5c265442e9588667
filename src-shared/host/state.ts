import { z } from 'zod';
import type { Download } from '../downloads/download.ts';
import type { Unsent } from '../offline/unsent.ts';
import type { SessionState } from '../session/state.ts';
import type { WorkspaceInfo } from '../workspace/calls.ts';
import type { DesktopState } from './desktop.ts';

const GridLayout = z.object({
  widths: z.record(z.string().max(40), z.number().min(1).max(5000)),
  /** The columns that the user has shown or hidden, against their defaults. */
  shown: z.record(z.string().max(40), z.boolean()),
});
export type GridLayout = z.output<typeof GridLayout>;

export const Preferences = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  /** Lists as plain HTML tables, which screen readers can walk. */
  semantic_tables: z.boolean(),
  /** The share of the width, in percent, that an open record takes. */
  detail_width: z.number().min(10).max(90),
  grids: z.record(z.string().max(40), GridLayout),
});
export type Preferences = z.output<typeof Preferences>;

const DEFAULT_PREFERENCES: Preferences = {
  theme: 'system',
  semantic_tables: false,
  detail_width: 36,
  grids: {},
};

export const readPreferences = (stored: unknown): Preferences => ({
  ...DEFAULT_PREFERENCES,
  ...Preferences.partial().safeParse(stored).data,
});

export type ServerState =
  | { phase: 'starting' }
  | { phase: 'failed'; message: string }
  | { phase: 'ready'; workspace: WorkspaceInfo; can_set_up: boolean };

/** All that a window knows of its host. Each window gets the same, whenever it changes. */
export interface HostState {
  host: 'desktop' | 'browser';
  /** The version of a browser's shared worker, which can outlive the page that started it. */
  host_version: string | null;
  /** Null in a browser. */
  desktop: DesktopState | null;
  /** The team server in use; null for the local workspace. */
  team_url: string | null;
  server: ServerState;
  session: SessionState;
  /** Whether changes are arriving from the server. */
  live: boolean;
  /** False when there is no keychain, so that the session ends with the app. */
  remembers_session: boolean;
  /** While the server cannot be reached: when it last answered, or the app started. */
  offline_since: number | null;
  /** The signed-in user's changes that the server does not have. */
  unsent: Unsent[];
  /** False when those and the drafts cannot be stored, and so end with the app. */
  keeps_work: boolean;
  /** How many of the user's notifications are unread. */
  unread: number;
  downloads: Download[];
  preferences: Preferences;
}

export const initialState = (
  known: Pick<HostState, 'host' | 'downloads' | 'preferences'>,
): HostState => ({
  ...known,
  host_version: null,
  desktop: null,
  team_url: null,
  server: { phase: 'starting' },
  session: { phase: 'restoring' },
  live: false,
  remembers_session: true,
  offline_since: null,
  unsent: [],
  keeps_work: true,
  unread: 0,
});
