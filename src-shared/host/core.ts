import { createApi, readReply, type Send } from '../client/api.ts';
import { createHttpSend } from '../client/http.ts';
import { type Input, outlineOf, type WindowCallName } from '../contract/calls.ts';
import { messageOf } from '../contract/errors.ts';
import { hasCode, refusal } from '../contract/problem.ts';
import type { Download, Shelf } from '../downloads/download.ts';
import { Downloads } from '../downloads/downloads.ts';
import type { Alert } from '../notifications/watch.ts';
import type { Kept } from '../offline/cache.ts';
import { type Desk, Visit } from '../offline/desk.ts';
import { type Locker, readFrom, withMemory } from '../offline/locker.ts';
import { noticingReach } from '../offline/reachability.ts';
import type { SessionPlatform } from '../session/platform.ts';
import type { Delivery } from '../session/schemas.ts';
import { Session } from '../session/session.ts';
import { type SessionState, userIdOf } from '../session/state.ts';
import { signInChannelHandlers } from '../sign-in/host.ts';
import type { Clock } from '../time/clock.ts';
import type { WorkspaceInfo } from '../workspace/calls.ts';
import type { ChannelArgument, ChannelHandlers, Notice, PlatformChannel } from './bridge.ts';
import { Shift } from './shift.ts';
import { type HostState, initialState, type Preferences } from './state.ts';

export interface CoreOptions extends SessionPlatform {
  host: HostState['host'];
  clock: Clock;
  shelf: Shelf;
  downloads: Download[];
  preferences: Preferences;

  /** Gets the attention of a user who is signed in. */
  alert: (alert: Alert) => void;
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
  readonly #http: Send = noticingReach(
    createHttpSend(() => this.#serverAddress().url),
    (isReachable, call) => this.#noteReach(isReachable, call),
  );
  #state: HostState;
  #address: ServerAddress | null = null;
  #connection: { account: string; session: Session } | null = null;
  readonly #lockers = new Map<string, Locker>();
  #shift: Shift | null = null;
  /** The next shift may be the same user's, and must find all that the last one saved. */
  #lastShiftSaved: Promise<unknown> = Promise.resolve();
  #answeredAt: number | null = null;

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
      else this.#shift?.reconnect();
      await this.#shift?.untilStreamIsTried();
      if (this.#address !== address) return;
      const can_set_up = address.setupSecret !== null;
      this.update({ server: { phase: 'ready', workspace, can_set_up } });
    } catch (error) {
      if (this.#address !== address) return;
      const workspace = hasCode(error, 'unreachable') && (await this.#resumeOffline(address));
      if (this.#address !== address) return;
      this.update({
        server: workspace
          ? { phase: 'ready', workspace, can_set_up: false }
          : { phase: 'failed', message: messageOf(error) },
      });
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
    this.#changeShift({ phase: 'restoring' });
    this.#answeredAt = null;
    this.update({
      server: { phase: 'starting' },
      session: { phase: 'restoring' },
      offline_since: null,
    });
  }

  /** Saves a job's file somewhere other than with the downloads. */
  saveJobFile(orgId: string, id: string, shelf: Shelf): Promise<Download> {
    return this.downloads.fetchJobFile(this.#session().send, orgId, id, shelf);
  }

  /** Timers stand still while a machine sleeps, and its connections are dead afterwards. */
  wake(): void {
    this.#connection?.session.check();
    this.#shift?.reconnect();
  }

  /** Stores the drafts and the cache now, as the host may be about to end. */
  async flush(): Promise<void> {
    await this.#shift?.desk.flush();
  }

  /** Resolves once all unsent work is stored. */
  async close(): Promise<void> {
    await Promise.all([this.#lastShiftSaved, this.#shift?.end('keep')]);
  }

  /** Drops the session and the cache of a team server that is not in use, as logging out would. */
  async forgetServer(url: string): Promise<void> {
    const vault = this.#options.vaultFor(url);
    const credentials = await vault.load();
    await vault.clear();
    if (credentials && 'session' in credentials)
      await this.#lockerOf(url, credentials.session.uid).write('cache', null);
  }

  freshAccessToken(): Promise<string> {
    return this.#session().freshAccessToken();
  }

  /** If this fails they stay unread, which does no harm. */
  markRead(ids: string[]): void {
    this.#call({ name: 'markNotificationsRead', input: { body: { ids } } }).catch(() => {});
  }

  readonly handlers: CoreHandlers = {
    getState: () => this.#state,
    call: (request) => this.#call(request),
    read: (request) => this.#read(request),
    submit: (write) => this.#desk().outbox.submit(write),
    insistOnUnsent: ({ id }) => this.#desk().outbox.insist(id),
    discardUnsent: ({ id }) => this.#desk().outbox.discard(id),
    getDrafts: () => this.#desk().drafts.all(),
    setDraft: (draft) => {
      const { drafts } = this.#desk();
      this.#options.publish({ type: 'draft', ...draft });
      return drafts.set(draft.key, draft.text);
    },
    tellWindows: (gesture) => this.#options.publish(gesture),
    downloadAssetFile: (request) => this.downloads.fetchAssetFile(this.#session().send, request),
    downloadAttachment: (request) => this.downloads.fetchAttachment(this.#session().send, request),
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
    reportInteraction: () => {
      this.#connection?.session.interact();
      this.#shift?.desk.noteVisit();
    },
    download: ({ org_id, request }) => this.downloads.run(this.#session().send, org_id, request),
    downloadJobFile: ({ org_id, id }) =>
      this.downloads.fetchJobFile(this.#session().send, org_id, id),
    cancelDownload: ({ id }) => this.downloads.cancel(id),
    forgetDownload: ({ id }) => this.downloads.forget(id),
    setPreferences: (change) => {
      this.update({ preferences: { ...this.#state.preferences, ...change } });
    },
  };

  async #call(
    { name, input, org_id, idempotency_key }: ChannelArgument<'call'>,
    timeout?: number,
  ): Promise<unknown> {
    const options = { orgId: org_id, idempotencyKey: idempotency_key, timeout };
    // The server validates the input against this same call's schemas.
    return createApi(this.#sendFor(name))(name, input as Input<WindowCallName>, options);
  }

  async #read(request: ChannelArgument<'read'>): Promise<Kept> {
    const isOffline = this.#state.offline_since !== null;
    const kept = await this.#desk().read(request, isOffline, (wait) => this.#call(request, wait));
    // What comes from the cache may have been stored by an earlier release.
    if (kept.loaded_at === null) return kept;
    return { ...kept, value: await readReply(request.name, kept.value) };
  }

  #desk(): Desk {
    if (!this.#shift) throw refusal('unauthenticated', 'Sign in first');
    if (this.#state.session.phase === 'locked') throw refusal('unreachable', 'Picket is locked.');
    return this.#shift.desk;
  }

  /** A reset link or an invitation is opened without a session. */
  #sendFor(name: WindowCallName): Send {
    return outlineOf(name).permission.kind === 'anyone' ? this.#http : this.#session().send;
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
        const before = this.#state.session;
        if (userIdOf(state) !== userIdOf(before)) this.#changeShift(state);
        this.update({ session: state });
        if (before.phase === 'locked') this.#shift?.reconnect();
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

  /** Opens a team server's last session on what was kept of it, if anything was. */
  async #resumeOffline(address: ServerAddress): Promise<WorkspaceInfo | undefined> {
    const account = this.#state.team_url;
    const credentials = account && (await this.#options.vaultFor(account).load());
    if (!credentials || 'reason' in credentials) return undefined;
    const visit = await readFrom(this.#lockerOf(account, credentials.session.uid), 'visit', Visit);
    if (!visit || this.#address !== address) return undefined;
    this.#openSession(account);
    this.#session().restoreOffline(credentials, visit.active_at);
    return visit.workspace;
  }

  #lockerOf(account: string, userId: string): Locker {
    const owner = `${account} ${userId}`;
    const locker =
      this.#lockers.get(owner) ??
      withMemory(
        this.#options.lockerFor(owner, (keeps_work) => {
          if (keeps_work !== this.#state.keeps_work) this.update({ keeps_work });
        }),
      );
    this.#lockers.set(owner, locker);
    const saved = this.#lastShiftSaved;
    return { ...locker, read: (name) => saved.then(() => locker.read(name)) };
  }

  #noteReach(isReachable: boolean, call: string): void {
    const now = this.#options.clock.now();
    if (isReachable) this.#answeredAt = now;
    if (isReachable === (this.#state.offline_since === null)) return;
    this.update({ offline_since: isReachable ? null : (this.#answeredAt ?? now) });
    if (!isReachable) void this.flush();
    else if (!this.#state.live && call !== 'streamChanges') this.#shift?.reconnect();
  }

  /** Only a time-out or a change of server leaves the cache for the user's return. */
  #changeShift(state: SessionState): void {
    const isOver = state.phase === 'signed-out' && state.reason !== 'session_timeout';
    const ending = this.#shift?.end(isOver ? 'clear' : 'keep');
    this.#lastShiftSaved = Promise.all([this.#lastShiftSaved, ending]);
    this.#shift = null;
    this.update({ live: false, unsent: [], unread: 0 });
    const userId = userIdOf(state);
    if (userId === null || !this.#connection) return;
    const { account, session } = this.#connection;
    const isTheirs = (): boolean => userIdOf(session.state) === userId;
    this.#shift = new Shift({
      ...this.#options,
      locker: this.#lockerOf(account, userId),
      send: session.send,
      keepsReads: this.#state.team_url !== null,
      visit: () => {
        const { server } = this.#state;
        const active_at = isTheirs() ? session.activeAt : undefined;
        return server.phase === 'ready' && active_at
          ? { workspace: server.workspace, active_at }
          : null;
      },
      update: (change) => this.update(change),
    });
  }
}
