import Store from 'electron-store';
import { z } from 'zod';
import { serverOrigin } from '../src-shared/client/server-url.ts';
import { messageOf } from '../src-shared/contract/errors.ts';
import { Download } from '../src-shared/downloads/download.ts';
import { ReportFolder, ServerProfile } from '../src-shared/host/desktop.ts';
import { type HostState, type Preferences, readPreferences } from '../src-shared/host/state.ts';
import { Route } from '../src-shared/shell/routes.ts';

const SavedWindow = z.object({
  route: Route.catch('/'),
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }),
  maximised: z.boolean(),
});
export type SavedWindow = z.output<typeof SavedWindow>;

interface Values {
  preferences: Preferences;
  teamUrl: string | null;
  profiles: ServerProfile[];
  downloads: Download[];
  reportFolders: ReportFolder[];
  /** By the team server's address, or `local`. */
  windows: Record<string, SavedWindow[]>;
  keepMonitoring: boolean;
  /** The last time that the local workspace was known to be running. */
  watchedUntil: number | null;
}

/** An address edited into the file is held to the same rule as one that is typed. */
function isSafeOrigin(url: string): boolean {
  try {
    return serverOrigin(url) === url;
  } catch {
    return false;
  }
}

/** A value that is missing or damaged reads as its default. */
const READERS: { [Key in keyof Values]: (stored: unknown) => Values[Key] } = {
  preferences: readPreferences,
  teamUrl: (stored) => z.string().refine(isSafeOrigin).safeParse(stored).data ?? null,
  profiles: (stored) => z.array(ServerProfile).safeParse(stored).data ?? [],
  keepMonitoring: (stored) => stored !== false,
  watchedUntil: (stored) => z.int().min(0).safeParse(stored).data ?? null,
  downloads: (stored) => z.array(Download).safeParse(stored).data ?? [],
  reportFolders: (stored) => z.array(ReportFolder).safeParse(stored).data ?? [],
  windows: (stored) =>
    z.record(z.string(), z.array(SavedWindow).catch([])).safeParse(stored).data ?? {},
};

/** What the app remembers between starts. Secrets are in the keychain, never here. */
export class Settings {
  readonly #store = new Store({
    name: 'settings',
    clearInvalidConfig: true,
    configFileMode: 0o600,
  });
  readonly #written = new Map<keyof Values, string>();

  read<Key extends keyof Values>(key: Key): Values[Key] {
    return READERS[key](this.#store.get(key));
  }

  write<Key extends keyof Values>(key: Key, value: Values[Key]): void {
    const json = JSON.stringify(value);
    if (!this.#written.has(key)) this.#written.set(key, JSON.stringify(this.#store.get(key)));
    if (json === this.#written.get(key)) return;
    try {
      this.#store.set(key, value);
      this.#written.set(key, json);
    } catch (error) {
      // A full disk must not stop the work in hand. The next change tries again.
      console.error(`Could not save the ${key} setting: ${messageOf(error)}`);
    }
  }

  keep({ preferences, downloads }: HostState): void {
    this.write('preferences', preferences);
    // Progress changes several times a second, and means nothing after a restart.
    const settled = downloads.map((it) =>
      it.state === 'done' ? it : { ...it, progress: 0, bytes: 0 },
    );
    this.write('downloads', settled);
  }
}
