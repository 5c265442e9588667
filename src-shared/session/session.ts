import { createApi, type Send, type SendOptions } from '../client/api.ts';
import type { CallName, Input } from '../contract/calls.ts';
import { refusal, Refusal } from '../contract/problem.ts';
import { type Cancel, type Clock, MINUTE, SECOND } from '../time/clock.ts';
import type { SessionPlatform } from './platform.ts';
import { type Grant, type SessionMetadata, Tokens } from './schemas.ts';
import {
  type Credentials,
  Remembered,
  type SessionState,
  type SignedOut,
  type SignOutReason,
  type Vault,
} from './state.ts';
import { describeArrivals, watchForP0s } from './watch.ts';

const MOST_UNLOCK_ATTEMPTS = 5;

export interface SessionOptions extends Pick<
  SessionPlatform,
  'stretch' | 'systemIdleTime' | 'notify'
> {
  clock: Clock;
  /** Sends a request with whatever tokens it is given. */
  send: Send;
  vault: Vault;
  onChange: (state: SessionState) => void;
}

/** Everything that belongs to one sign-in. Work that outlives it finds it replaced, and stops. */
interface SignedIn {
  credentials: Credentials;
  lastInteraction: number;
  lastHeartbeat: number;
  refreshing: Promise<void> | null;
  unlockAttempts: number;
}

const isUnauthorised = (error: unknown): error is Refusal =>
  error instanceof Refusal && error.status === 401;

/**
 * One user's session with one server, shared by all their windows.
 *
 * Every deadline is computed from the wall clock each time that anything happens. Timers only
 * prompt that check, so a machine that slept through them still comes to the right answer.
 */
export class Session {
  readonly #options: SessionOptions;
  #state: SessionState = { phase: 'restoring' };
  #current: SignedIn | null = null;
  #cancelTimer: Cancel = () => {};
  #watching: AbortController | undefined;

  constructor(options: SessionOptions) {
    this.#options = options;
  }

  get state(): SessionState {
    return this.#state;
  }

  /** Resumes the stored session if the server still honours it. Throws if it cannot be asked. */
  async restore(): Promise<void> {
    const credentials = await this.#options.vault.load();
    if (!credentials) return this.#setState({ phase: 'signed-out', reason: null });
    if ('reason' in credentials) return this.#setState({ phase: 'signed-out', ...credentials });
    // Only version 1 trusts a stored refresh time, which another setting of the clock may have made.
    const isTrusted = credentials.session.session_management_version === 1;
    const current = this.#hold(isTrusted ? credentials : { ...credentials, refresh_at: 0 });
    try {
      await this.#heartbeat(current);
    } catch (error) {
      if (this.#current !== current) return;
      this.#current = null;
      throw error;
    }
    this.check();
  }

  /** When the user last did something. */
  get activeAt(): number | undefined {
    return this.#current?.lastInteraction;
  }

  /** Resumes a session that the server cannot be asked about. Time with the app closed is idle time. */
  restoreOffline(credentials: Credentials, activeAt: number): void {
    const current = this.#hold({ ...credentials, refresh_at: 0 });
    current.lastInteraction = Math.min(activeAt, current.lastInteraction);
    this.check();
  }

  /** The password, if one opened the session, is what will unlock it while the server is away. */
  async begin(grant: Grant, password?: string): Promise<void> {
    const { vault } = this.#options;
    const current = this.#hold({ ...this.#credentialsOf(grant), watch_token: grant.watch_token });
    await vault.save(current.credentials);
    if (this.#current !== current) return;
    this.#setState({ phase: 'active', user_id: grant.session.uid });
    this.check();
    // The windows are open already, and need not wait for a hash that is meant to be slow.
    const verifier = password && (await this.#verifierOf(current, password));
    if (!verifier || this.#current !== current) return;
    current.credentials.verifier = verifier;
    await vault.save(current.credentials);
  }

  /** Sends a request as the user. A 401 gets one refresh, shared by all, and one retry. */
  readonly send: Send = async <Name extends CallName>(
    name: Name,
    input: Input<Name>,
    options: SendOptions = {},
  ): Promise<Response> => {
    const current = this.#current;
    if (!current) throw refusal('unauthenticated', 'Sign in first');
    if (this.#state.phase === 'locked') throw refusal('unreachable', 'Picket is locked.');
    const used = current.credentials;
    try {
      return await this.#options.send(name, input, { ...options, tokens: used });
    } catch (error) {
      if (!isUnauthorised(error)) throw error;
      if (current.credentials === used) await this.#refresh(current);
      return this.#options.send(name, input, { ...options, tokens: current.credentials });
    }
  };

  /** For a program that the host itself starts. It is new, so that it lasts. */
  async freshAccessToken(): Promise<string> {
    const current = this.#current;
    if (!current || this.#state.phase === 'locked')
      throw refusal('unauthenticated', 'Sign in first');
    await this.#refresh(current);
    return current.credentials.access_token ?? '';
  }

  /** The user did something. Once the warning shows, only `extend` counts. */
  interact(): void {
    this.check();
    if (this.#current && this.#state.phase === 'active') {
      this.#current.lastInteraction = this.#options.clock.now();
    }
  }

  extend(): void {
    this.check();
    if (this.#current && this.#state.phase !== 'locked') this.#resume(this.#current);
  }

  async refetch(): Promise<void> {
    if (this.#current) await this.#refresh(this.#current);
  }

  async unlock(password: string): Promise<void> {
    const current = this.#current;
    if (!current || this.#state.phase !== 'locked') return;
    const attempts = (current.unlockAttempts += 1);
    const verifier = await this.#verifierOf(current, password);
    if (this.#current !== current) return;
    if (attempts <= MOST_UNLOCK_ATTEMPTS && verifier === current.credentials.verifier) {
      current.unlockAttempts = 0;
      this.#setState({ phase: 'active', user_id: current.credentials.session.uid });
      return this.#resume(current);
    }
    if (attempts >= MOST_UNLOCK_ATTEMPTS) await this.#end({ reason: 'session_timeout' });
    throw refusal('wrong_password', 'The password is wrong.');
  }

  async signOut(reason: SignOutReason = 'logout'): Promise<void> {
    const current = this.#current;
    if (!current) return;
    await this.#end({ reason });
    // A server that cannot be told ends the session by itself once the heartbeats stop.
    await this.#tellServer(current, reason).catch(() => {});
  }

  /** Does whatever is due. Hosts also call it when the machine wakes. */
  check(): void {
    this.#cancelTimer();
    const current = this.#current;
    if (!current) return;
    const now = this.#options.clock.now();
    const { session, refresh_at } = current.credentials;
    const patience = session.session_management ? session.inactivity_interval * MINUTE : Infinity;
    if (session.system_activity) this.#countSystemActivity(current, now, patience);
    const warnAt = current.lastInteraction + patience;
    const deadline = warnAt + session.inactivity_modal_timeout * MINUTE;
    if (now >= deadline || this.#state.phase === 'locked') return this.#timeOut(current, now);

    const user_id = session.uid;
    const warning = now >= warnAt;
    this.#setState(
      warning ? { phase: 'warning', user_id, deadline } : { phase: 'active', user_id },
    );
    if (Math.abs(now - current.lastHeartbeat) >= session.heartbeat_interval) {
      current.lastHeartbeat = now;
      // Only the server's refusal ends a session, and #refresh has seen to that. The next
      // heartbeat tries again after any other failure.
      (now >= refresh_at ? this.#refresh(current) : Promise.resolve())
        .then(() => this.#heartbeat(current))
        .then(() => this.#current === current && this.check())
        .catch(() => {});
    }
    const next = Math.min(
      current.lastHeartbeat + session.heartbeat_interval,
      warning ? deadline : warnAt,
    );
    this.#cancelTimer = this.#options.clock.after(next - now, () => this.check());
  }

  /** Stops the timers and leaves the stored session for the next start. */
  dispose(): void {
    this.#cancelTimer();
    this.#watching?.abort();
    this.#current = null;
  }

  #hold(credentials: Credentials): SignedIn {
    this.dispose();
    const now = this.#options.clock.now();
    this.#current = {
      credentials,
      lastInteraction: now,
      lastHeartbeat: now,
      refreshing: null,
      unlockAttempts: 0,
    };
    return this.#current;
  }

  #resume(current: SignedIn): void {
    current.lastInteraction = this.#options.clock.now();
    current.lastHeartbeat = -Infinity;
    this.check();
  }

  /** Activity after the warning was due does not count: it may be what woke the machine. */
  #countSystemActivity(current: SignedIn, now: number, patience: number): void {
    const activeAt = now - (this.#options.systemIdleTime?.() ?? Infinity);
    if (this.#state.phase !== 'active' || activeAt > current.lastInteraction + patience + SECOND)
      return;
    current.lastInteraction = Math.max(current.lastInteraction, activeAt);
  }

  /** Locks at once, and stays locked for as long as the server cannot be told of the time-out. */
  #timeOut(current: SignedIn, now: number): void {
    const { verifier, session } = current.credentials;
    if (!verifier) return void this.signOut('session_timeout');
    const isDue =
      this.#state.phase !== 'locked' ||
      Math.abs(now - current.lastHeartbeat) >= session.heartbeat_interval;
    this.#setState({ phase: 'locked', user_id: session.uid });
    this.#cancelTimer = this.#options.clock.after(session.heartbeat_interval, () => this.check());
    if (!isDue) return;
    current.lastHeartbeat = now;
    void this.#tellServer(current, 'session_timeout')
      .then(() => true, isUnauthorised)
      .then((isOver) =>
        isOver && this.#current === current ? this.#end({ reason: 'session_timeout' }) : undefined,
      );
  }

  #tellServer({ credentials }: SignedIn, reason: SignOutReason): Promise<unknown> {
    const body = { timed_out: reason === 'session_timeout' };
    return this.#options.send('signOut', { body }, { tokens: credentials });
  }

  /** The watch token is random and new with each session, which is all that a salt needs. */
  async #verifierOf({ credentials }: SignedIn, password: string): Promise<string | undefined> {
    const salt = credentials.watch_token;
    return salt ? this.#options.stretch?.(password.normalize('NFKC'), salt) : undefined;
  }

  #watch(token: string): void {
    const { clock, send, notify } = this.#options;
    let told = 0;
    const onCount = (p0_count: number): void => {
      if (p0_count > told) notify?.(describeArrivals(p0_count));
      told = p0_count;
      if (p0_count > 0)
        this.#setState({ phase: 'signed-out', reason: 'session_timeout', p0_count });
    };
    this.#watching = new AbortController();
    void watchForP0s({ clock, send, onCount, signal: this.#watching.signal }, token);
  }

  async #heartbeat(current: SignedIn): Promise<void> {
    if (this.#current !== current) return;
    const idle_ms = Math.max(0, Math.round(this.#options.clock.now() - current.lastInteraction));
    const session = await createApi(this.send)('sendHeartbeat', { body: { idle_ms } });
    current.credentials.session = session;
  }

  #refresh(current: SignedIn): Promise<void> {
    current.refreshing ??= this.#fetchTokens(current).finally(() => (current.refreshing = null));
    return current.refreshing;
  }

  async #fetchTokens(current: SignedIn): Promise<void> {
    const tokens = current.credentials;
    try {
      const grant = await createApi(this.#options.send)(
        'refreshSession',
        { body: { refresh_token: tokens.refresh_token } },
        { tokens: { request_token: tokens.request_token } },
      );
      if (this.#current !== current) return;
      current.credentials = { ...current.credentials, ...this.#credentialsOf(grant) };
      await this.#options.vault.save(current.credentials);
    } catch (error) {
      if (isUnauthorised(error) && this.#current === current) await this.#end(reasonFor(error));
      throw error;
    }
  }

  #credentialsOf(grant: Grant): Credentials {
    const refresh_at =
      this.#options.clock.now() + lifetimeOf(grant.session) - grant.session.refresh_threshold;
    return { ...Tokens.parse(grant), session: grant.session, refresh_at };
  }

  async #end(why: Omit<SignedOut, 'phase'>): Promise<void> {
    const watchToken = this.#current?.credentials.watch_token;
    this.dispose();
    this.#setState({ phase: 'signed-out', ...why });
    if (why.reason === 'session_timeout' && watchToken) this.#watch(watchToken);
    const { vault } = this.#options;
    const ending = Remembered.safeParse(why).data;
    await (ending ? vault.save(ending) : vault.clear());
  }

  #setState(state: SessionState): void {
    if (JSON.stringify(state) === JSON.stringify(this.#state)) return;
    this.#state = state;
    this.#options.onChange(state);
  }
}

/** Taken as a length and not as a time, so that the two machines' clocks need not agree. */
const lifetimeOf = ({ iat, at_exp, session_duration }: SessionMetadata): number =>
  at_exp === null ? session_duration * MINUTE : (at_exp - iat) * SECOND;

function reasonFor({ problem: { code, message, fields } }: Refusal): Omit<SignedOut, 'phase'> {
  if (code === 'ERR_UPPE_001')
    return { reason: 'password_expired', expiry: { rule: message, dates: fields } };
  if (fields.reason === 'password_changed') return { reason: 'password_changed' };
  return { reason: code === 'session_timeout' ? 'session_timeout' : 'session_ended' };
}
