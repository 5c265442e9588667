import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { serverOrigin } from '../../src-shared/client/server-url.ts';
import type { HostCore } from '../../src-shared/host/core.ts';
import { systemClock } from '../../src-shared/time/clock.ts';
import type { Settings } from '../settings.ts';
import { type ServerProgram, type Supervision, Supervisor } from './supervisor.ts';

/** Which server the app uses: a team's, or the embedded one, which runs only while it is used. */
export class ServerChoice {
  readonly #core: HostCore;
  readonly #settings: Settings;
  readonly #supervisor: Supervisor;
  #teamUrl: string | null;

  constructor(core: HostCore, settings: Settings, program: ServerProgram) {
    this.#core = core;
    this.#settings = settings;
    this.#teamUrl = settings.read('teamUrl');
    this.#supervisor = new Supervisor(program, systemClock, (state) => this.#follow(state));
  }

  async connect(): Promise<void> {
    const team_url = this.#teamUrl;
    this.#core.update({ team_url, server: { phase: 'starting' } });
    if (team_url === null) return this.#supervisor.start();
    await this.#supervisor.stop();
    await this.#core.connect({ url: team_url, setupSecret: null });
  }

  /** A team server is tried first, so that a mistyped address changes nothing. */
  async choose(address: string | null): Promise<void> {
    const url = address === null ? null : serverOrigin(address);
    if (url) await createApi(createHttpSend(() => url))('getWorkspace', {}, { timeout: 10_000 });
    this.#teamUrl = url;
    this.#settings.write('teamUrl', url);
    this.#core.disconnect();
    await this.connect();
  }

  stop(): Promise<void> {
    return this.#supervisor.stop();
  }

  #follow(state: Supervision): void {
    if (state.phase === 'ready') return void this.#core.connect(state);
    // Its port is free for anyone now, so no token may be sent there.
    this.#core.loseAddress();
    // During a restart the windows keep what they show, and say that they are reconnecting.
    if (state.phase === 'failed') this.#core.update({ server: state });
  }
}
