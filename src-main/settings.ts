import Store from 'electron-store';
import { z } from 'zod';
import { messageOf } from '../src-shared/contract/errors.ts';
import { Download } from '../src-shared/downloads/download.ts';
import { Route } from '../src-shared/host/bridge.ts';
import { type HostState, type Preferences, readPreferences } from '../src-shared/host/state.ts';

const SavedWindow = z.object({
  route: Route.catch('/'),
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }),
  maximised: z.boolean(),
});
export type SavedWindow = z.output<typeof SavedWindow>;

interface Values {
  preferences: Preferences;
  teamUrl: string | null;
  downloads: Download[];
  windows: SavedWindow[];
}

/** A value that is missing or damaged reads as its default. */
const READERS: { [Key in keyof Values]: (stored: unknown) => Values[Key] } = {
  preferences: readPreferences,
  teamUrl: (stored) => z.url().safeParse(stored).data ?? null,
  downloads: (stored) => z.array(Download).safeParse(stored).data ?? [],
  windows: (stored) => z.array(SavedWindow).safeParse(stored).data ?? [],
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
