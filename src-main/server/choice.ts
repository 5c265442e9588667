import type { BrowserWindow } from 'electron';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import type { HostCore } from '../../src-shared/host/core.ts';
import { systemClock } from '../../src-shared/time/clock.ts';
import type { Settings } from '../settings.ts';
import type { Windows } from '../windows/windows.ts';
import type { Profiles } from './profiles.ts';
import { type ServerProgram, type Supervision, Supervisor } from './supervisor.ts';

interface Parts {
  core: HostCore;
  settings: Settings;
  profiles: Profiles;
  windows: Windows;
}

/** Which server the app uses: a team's, or the embedded one, which runs only while it is used. */
export class ServerChoice {
  readonly #parts: Parts;
  readonly #supervisor: Supervisor;
  #teamUrl: string | null;
  #embedded: Supervision = { phase: 'starting' };

  constructor(parts: Parts, program: ServerProgram) {
    this.#parts = parts;
    this.#teamUrl = parts.settings.read('teamUrl');
    this.#supervisor = new Supervisor(program, systemClock, (state) => this.#follow(state));
  }

  async connect(): Promise<void> {
    const { core } = this.#parts;
    const team_url = this.#teamUrl;
    core.update({ team_url, server: { phase: 'starting' } });
    if (team_url === null) return this.#supervisor.start();
    await this.#supervisor.stop();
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
    const embedded = this.#embedded;
    if (this.#teamUrl !== null || embedded.phase !== 'ready') return 0;
    const api = createApi(
      createHttpSend(() => embedded.url),
      { tokens: { access_token: embedded.setupSecret } },
    );
    return (await api('countUnfinishedJobs', {}, { timeout: 2000 })).jobs;
  }

  stop(): Promise<void> {
    return this.#supervisor.stop();
  }

  #follow(state: Supervision): void {
    const { core } = this.#parts;
    this.#embedded = state;
    if (state.phase === 'ready') return void core.connect(state);
    // Its port is free for anyone now, so no token may be sent there.
    core.loseAddress();
    // During a restart the windows keep what they show, and say that they are reconnecting.
    if (state.phase === 'failed') core.update({ server: state });
  }
}
