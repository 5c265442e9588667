import type { BrowserWindow } from 'electron';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import type { HostCore } from '../../src-shared/host/core.ts';
import type { Settings } from '../settings.ts';
import type { Windows } from '../windows/windows.ts';
import type { EmbeddedServer } from './embedded.ts';
import type { Profiles } from './profiles.ts';
import type { Supervision } from './supervisor.ts';

interface Parts {
  core: HostCore;
  settings: Settings;
  profiles: Profiles;
  windows: Windows;
  embedded: EmbeddedServer;
}

/** Which server the app uses: a team's, or the embedded one, which runs only while it is used. */
export class ServerChoice {
  readonly #parts: Parts;
  #teamUrl: string | null;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#teamUrl = parts.settings.read('teamUrl');
  }

  /** `underWay` is the state of an embedded server that is to be followed, and not started afresh. */
  async connect(underWay: Supervision | null = null): Promise<void> {
    const { core, embedded } = this.#parts;
    const team_url = this.#teamUrl;
    core.update({ team_url, server: { phase: 'starting' } });
    embedded.onChange = (state) => this.#follow(state);
    if (team_url === null) return underWay ? this.#follow(underWay) : embedded.start();
    await embedded.stop();
    // Another may have been chosen while that stopped.
    if (team_url === this.#teamUrl) await core.connect({ url: team_url, setupSecret: null });
  }

  /** Leaves the session in the keychain, and swaps the windows for those of the other server. */
  async choose(address: string | null, asker?: BrowserWindow | null): Promise<void> {
    const { core, settings, profiles, windows } = this.#parts;
    const url = address === null ? null : await profiles.ensure(address);
    if (url === this.#teamUrl && core.state.server.phase === 'ready') return;
    this.#teamUrl = url;
    settings.write('teamUrl', url);
    core.disconnect();
    windows.switchTo(url, asker);
    await this.connect();
  }

  /** Those of the embedded server, in every organisation, whether or not anyone is signed in. */
  async countUnfinishedJobs(): Promise<number> {
    const embedded = this.#parts.embedded.state;
    if (embedded?.phase !== 'ready') return 0;
    const api = createApi(
      createHttpSend(() => embedded.url),
      { tokens: { access_token: embedded.setupSecret } },
    );
    return (await api('countUnfinishedJobs', {}, { timeout: 2000 })).jobs;
  }

  stop(): Promise<void> {
    return this.#parts.embedded.stop();
  }

  #follow(state: Supervision): void {
    const { core } = this.#parts;
    if (state.phase === 'ready') return void core.connect(state);
    // Its port is free for anyone now, so no token may be sent there.
    core.loseAddress();
    // During a restart the windows keep what they show, and say that they are reconnecting.
    if (state.phase === 'failed') core.update({ server: state });
  }
}
