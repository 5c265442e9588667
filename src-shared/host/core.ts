import { followChanges } from '../changes/follow.ts';
import { createApi, type Send } from '../client/api.ts';
import { createHttpSend } from '../client/http.ts';
import { type Input, type WindowCallName, windowCalls } from '../contract/calls.ts';
import { messageOf } from '../contract/errors.ts';
import { refusal } from '../contract/problem.ts';
import type { Download, Shelf } from '../downloads/download.ts';
import { Downloads } from '../downloads/downloads.ts';
import type { SessionPlatform } from '../session/platform.ts';
import type { Delivery } from '../session/schemas.ts';
import { Session } from '../session/session.ts';
import { type SessionState, userIdOf } from '../session/state.ts';
import { signInChannelHandlers } from '../sign-in/host.ts';
import type { Clock } from '../time/clock.ts';
import type { ChannelHandlers, Notice, PlatformChannel } from './bridge.ts';
import { type HostState, initialState, type Preferences } from './state.ts';

export interface CoreOptions extends SessionPlatform {
  host: HostState['host'];
  clock: Clock;
  shelf: Shelf;
  downloads: Download[];
  preferences: Preferences;

  /** Tells every window. */
  publish: (notice: Notice) => void;
}

export interface ServerAddress {
  url: string;
  /** Held only by the host that started the server. */
  setupSecret: string | null;
}

type CoreHandlers = Omit<ChannelHandlers, PlatformChannel>;

/** What the desktop's main process and the browser's shared worker both do for their windows. */
export class HostCore {
  readonly downloads: Downloads;
  readonly #options: CoreOptions;
  readonly #http: Send = createHttpSend(() => this.#serverAddress().url);
  #state: HostState;
  #address: ServerAddress | null = null;
  #connection: { account: string; session: Session } | null = null;
  #following: AbortController | null = null;

  constructor(options: CoreOptions) {
    const { host, clock, shelf, downloads, preferences } = options;
    this.#options = options;
    this.#state = initialState({ host, downloads, preferences });
    const onChange = (list: Download[]): void => this.update({ downloads: list });
    this.downloads = new Downloads({ clock, shelf, history: downloads, onChange });
  }

  get state(): HostState {
    return this.#state;
  }

  update(change: Partial<HostState>): void {
    this.#state = { ...this.#state, ...change };
    this.#options.publish({ type: 'state', state: this.#state });
  }

  /** Starts using a server, or the same one at a new address. A failure shows in the state. */
  async connect(address: ServerAddress): Promise<void> {
    this.#address = address;
    try {
      const workspace = await createApi(this.#http)('getWorkspace', {}, { timeout: 10_000 });
      if (this.#address !== address) return;
      // A team server's tokens are filed under its address, never under an id that it claims.
      const account = this.#state.team_url ?? `local:${workspace.id}`;
      if (this.#connection?.account !== account) this.#openSession(account);
      if (this.#session().state.phase === 'restoring') await this.#session().restore();
      else this.#follow(this.#session().state);
      if (this.#address !== address) return;
      const can_set_up = address.setupSecret !== null;
      this.update({ server: { phase: 'ready', workspace, can_set_up } });
    } catch (error) {
      if (this.#address !== address) return;
      this.update({ server: { phase: 'failed', message: messageOf(error) } });
    }
  }

  /** The server has stopped. Calls fail at once until `connect` gives its next address. */
  loseAddress(): void {
    this.#address = null;
  }

  /** Lets go of the server. Its session stays in the vault. */
  disconnect(): void {
    this.#address = null;
    this.#connection?.session.dispose();
    this.#connection = null;
    this.#follow({ phase: 'restoring' });
    this.update({ server: { phase: 'starting' }, session: { phase: 'restoring' }, live: false });
  }

  /** Timers stand still while a machine sleeps, and its connections are dead afterwards. */
  wake(): void {
    this.#connection?.session.check();
    this.#follow(this.#state.session);
  }

  readonly handlers: CoreHandlers = {
    getState: () => this.#state,
    call: ({ name, input, org_id, idempotency_key }) =>
      // The server validates the input against this same call's schemas.
      // oxlint-disable-next-line typescript/no-unsafe-type-assertion
      createApi(this.#sendFor(name))(name, input as Input<WindowCallName>, {
        orgId: org_id,
        idempotencyKey: idempotency_key,
      }),
    setUpWorkspace: (body) =>
      this.#asLauncher(async (api) => {
        await api('setUpWorkspace', { body });
        await this.#session().signOut();
        await this.handlers.signIn({ email: body.email, password: body.password });
      }),
    enterSample: () =>
      this.#asLauncher(async (api) => {
        await this.#session().begin(await api('enterSample', { body: this.#delivery() }));
      }),
    ...signInChannelHandlers({
      http: this.#http,
      delivery: () => this.#delivery().delivery,
      visit: () => this.#options.visit,
      session: () => this.#session(),
      sessionIfAny: () => this.#connection?.session,
    }),
    download: ({ org_id, request }) => this.downloads.run(this.#session().send, org_id, request),
    downloadJobFile: ({ org_id, id }) =>
      this.downloads.fetchJobFile(this.#session().send, org_id, id),
    cancelDownload: ({ id }) => this.downloads.cancel(id),
    forgetDownload: ({ id }) => this.downloads.forget(id),
    setPreferences: (change) => {
      this.update({ preferences: { ...this.#state.preferences, ...change } });
    },
  };

  /** A reset link or an invitation is opened without a session. */
  #sendFor(name: WindowCallName): Send {
    return windowCalls[name].permission.kind === 'anyone' ? this.#http : this.#session().send;
  }

  #delivery(): { delivery: Delivery } {
    return { delivery: this.#options.host === 'browser' ? 'cookie' : 'bearer' };
  }

  #serverAddress(): ServerAddress {
    if (!this.#address) throw refusal('unreachable', 'The server is not running.');
    return this.#address;
  }

  #session(): Session {
    if (!this.#connection) throw refusal('unreachable', 'The server is not running.');
    return this.#connection.session;
  }

  #openSession(account: string): void {
    this.#connection?.session.dispose();
    const session = new Session({
      ...this.#options,
      send: this.#http,
      vault: this.#options.vaultFor(account),
      onChange: (state) => {
        if (this.#connection?.session !== session) return;
        if (userIdOf(state) !== userIdOf(this.#state.session)) this.#follow(state);
        this.update({ session: state });
      },
    });
    this.#connection = { account, session };
  }

  /** Whether or not it works, the workspace may have changed state, so it is asked again. */
  async #asLauncher(work: (api: ReturnType<typeof createApi>) => Promise<void>): Promise<void> {
    const address = this.#serverAddress();
    try {
      await work(createApi(this.#http, { tokens: { access_token: address.setupSecret } }));
    } finally {
      await this.connect(address);
    }
  }

  #follow(state: SessionState): void {
    this.#following?.abort();
    this.#following = null;
    if (this.#state.live) this.update({ live: false });
    if (userIdOf(state) === null) return;
    this.#following = new AbortController();
    void followChanges({
      clock: this.#options.clock,
      send: this.#session().send,
      signal: this.#following.signal,
      onChanges: (changes) => this.#options.publish({ type: 'changes', changes }),
      onConnected: (live) => this.update({ live }),
    });
  }
}
