import { createApi, type Send, type SendOptions } from '../client/api.ts';
import type { CallName, Input } from '../contract/calls.ts';
import { hasCode, refusal, Refusal } from '../contract/problem.ts';
import { type Cancel, type Clock, MINUTE, SECOND } from '../time/clock.ts';
import { type Grant, REFRESH_THRESHOLD, type SessionMetadata, Tokens } from './schemas.ts';
import type { Credentials, SessionState, SignOutReason, Vault } from './state.ts';

export interface SessionOptions {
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
    const current = this.#hold(credentials);
    try {
      await this.#heartbeat(current);
    } catch (error) {
      if (this.#current !== current) return;
      this.#current = null;
      throw error;
    }
    this.check();
  }

  async begin(grant: Grant): Promise<void> {
    const current = this.#hold(this.#credentialsOf(grant));
    await this.#options.vault.save(current.credentials);
    this.check();
  }

  /** Sends a request as the user. A 401 gets one refresh, shared by all, and one retry. */
  readonly send: Send = async <Name extends CallName>(
    name: Name,
    input: Input<Name>,
    options: SendOptions = {},
  ): Promise<Response> => {
    const current = this.#current;
    if (!current) throw refusal('unauthenticated', 'Sign in first');
    const used = current.credentials;
    try {
      return await this.#options.send(name, input, { ...options, tokens: used });
    } catch (error) {
      if (!isUnauthorised(error)) throw error;
      if (current.credentials === used) await this.#refresh(current);
      return this.#options.send(name, input, { ...options, tokens: current.credentials });
    }
  };

  /** The user did something. Once the warning shows, only `extend` counts. */
  interact(): void {
    this.check();
    if (this.#current && this.#state.phase === 'active') {
      this.#current.lastInteraction = this.#options.clock.now();
    }
  }

  extend(): void {
    this.check();
    if (!this.#current) return;
    this.#current.lastInteraction = this.#options.clock.now();
    this.#current.lastHeartbeat = -Infinity;
    this.check();
  }

  async signOut(reason: SignOutReason = 'logout'): Promise<void> {
    const current = this.#current;
    if (!current) return;
    await this.#end(reason);
    // A server that cannot be told ends the session by itself once the heartbeats stop.
    await this.#options.send('signOut', {}, { tokens: current.credentials }).catch(() => {});
  }

  /** Does whatever is due. Hosts also call it when the machine wakes. */
  check(): void {
    this.#cancelTimer();
    const current = this.#current;
    if (!current) return;
    const now = this.#options.clock.now();
    const { session, refresh_at } = current.credentials;
    const warnAt = current.lastInteraction + session.inactivity_interval * MINUTE;
    const deadline = warnAt + session.inactivity_modal_timeout * MINUTE;
    if (now >= deadline) return void this.signOut('session_timeout');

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
    this.#current = null;
  }

  #hold(credentials: Credentials): SignedIn {
    const now = this.#options.clock.now();
    this.#current = { credentials, lastInteraction: now, lastHeartbeat: now, refreshing: null };
    return this.#current;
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
      current.credentials = this.#credentialsOf(grant);
      await this.#options.vault.save(current.credentials);
    } catch (error) {
      if (isUnauthorised(error) && this.#current === current) await this.#end(reasonFor(error));
      throw error;
    }
  }

  #credentialsOf(grant: Grant): Credentials {
    const refresh_at = this.#options.clock.now() + lifetimeOf(grant.session) - REFRESH_THRESHOLD;
    return { ...Tokens.parse(grant), session: grant.session, refresh_at };
  }

  async #end(reason: SignOutReason): Promise<void> {
    this.dispose();
    this.#setState({ phase: 'signed-out', reason });
    await this.#options.vault.clear();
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

function reasonFor(error: Refusal): SignOutReason {
  if (hasCode(error, 'ERR_UPPE_001')) return 'password_expired';
  return hasCode(error, 'session_timeout') ? 'session_timeout' : 'session_ended';
}
