import { z } from 'zod';
import type { Api } from '../client/api.ts';
import { COMMENT_CALLS } from '../comments/calls.ts';
import { hasCode, notFound, Refusal, refusal, somethingWentWrong } from '../contract/problem.ts';
import type { IncidentDetail } from '../incidents/incident.ts';
import { type Clock, pause, retryDelay, SECOND } from '../time/clock.ts';
import { type Locker, readFrom, Saver } from './locker.ts';
import { fieldsOf, revisionFor, Unsent, type Write } from './unsent.ts';

/** How long a window waits for the server's answer before it is told that its change will wait. */
const PATIENCE = 2 * SECOND;
const ATTEMPT_TIMEOUT = 15 * SECOND;
/** A change that keeps making the server fail must not hold up those behind it for good. */
const MOST_FAULTS = 5;
const MOST_UNSENT = 1000;
const MOST_REMEMBERED = 100;

export type Delivery = 'saved' | 'waiting';

export interface OutboxOptions {
  clock: Clock;
  locker: Locker;
  api: Api;
  newKey: () => string;
  onChange: (unsent: Unsent[]) => void;
  onSaved: (incident: IncidentDetail) => void;
}

/** Sends one user's changes in the order that they were made, each once, whenever it can. */
export class Outbox {
  readonly #options: OutboxOptions;
  readonly #saver: Saver;
  readonly #loading: Promise<void>;
  readonly #watchers = new Map<string, (outcome: Delivery | Refusal) => void>();
  /** By incident, for an edit made before its window has heard how the last one went. */
  readonly #ownRevisions = new Map<string, Unsent['own_revisions']>();
  #list: Unsent[] = [];
  #resting: AbortController | null = null;
  #isSending = false;
  #isClosed = false;

  constructor(options: OutboxOptions) {
    const { clock, locker } = options;
    this.#options = options;
    this.#saver = new Saver(clock, locker, 'outbox', () =>
      this.#list.length > 0 ? JSON.stringify(this.#list) : null,
    );
    this.#loading = this.#load(locker);
  }

  /** Throws a refusal that comes at once. By the time it says `waiting`, the change is on disk. */
  async submit(write: Write): Promise<Delivery> {
    await this.#loading;
    if (this.#list.length >= MOST_UNSENT)
      throw refusal('too_large', `At most ${MOST_UNSENT} changes can wait for the server.`);
    const id = this.#options.newKey();
    const answered = new Promise<Delivery | Refusal>((resolve) => this.#watchers.set(id, resolve));
    const stopWaiting = this.#options.clock.after(PATIENCE, () => this.#giveUpWatching());
    this.#set([
      ...this.#list,
      {
        id,
        write,
        made_at: this.#options.clock.now(),
        is_late: false,
        own_revisions: this.#ownRevisions.get(write.subject_id) ?? {},
        problem: null,
        their_revision: null,
      },
    ]);
    this.hurry();
    const outcome = await answered;
    stopWaiting();
    if (outcome instanceof Refusal) throw outcome;
    if (outcome === 'waiting') await this.#saver.flush();
    return outcome;
  }

  /** Sends a refused change again. After a conflict it replaces the value that was shown, and no later one. */
  insist(id: string): void {
    const held = this.#held(id);
    const { write, their_revision: revision } = held;
    const again: Unsent =
      write.kind === 'edit' && revision !== null
        ? { ...held, write: { ...write, body: { ...write.body, revision } } }
        : held;
    // It goes last, since one that has been tried must not find its revisions changed.
    const others = this.#list.filter((it) => it !== held);
    this.#set([...others, { ...again, problem: null, their_revision: null }]);
    this.hurry();
  }

  discard(id: string): void {
    const held = this.#held(id);
    this.#set(this.#list.filter((it) => it !== held));
  }

  /** Tries now, as when the server is known to be back. */
  hurry(): void {
    this.#resting?.abort();
    if (!this.#isSending) void this.#sendAll();
  }

  async close(): Promise<void> {
    this.#giveUpWatching();
    this.#isClosed = true;
    this.#resting?.abort();
    await this.#saver.flush();
  }

  async #load(locker: Locker): Promise<void> {
    const saved = (await readFrom(locker, 'outbox', z.array(Unsent))) ?? [];
    if (saved.length === 0) return;
    this.#set(saved.map((it) => ({ ...it, is_late: true })));
    this.hurry();
  }

  /** One that is merely waiting may have arrived already, so it cannot be taken back. */
  #held(id: string): Unsent {
    const held = this.#list.find((it) => it.id === id && it.problem);
    if (!held) throw notFound('Refused change');
    return held;
  }

  async #sendAll(): Promise<void> {
    this.#isSending = true;
    let [failures, faults] = [0, 0];
    for (;;) {
      const next = this.#list.find((it) => !it.problem);
      if (!next || this.#isClosed) break;
      const error = await this.#send(next).then(() => null, asRefusal);
      if (this.#isClosed) break;
      if (error?.status === 500) faults += 1;
      if (error && isPassing(error) && faults < MOST_FAULTS) {
        this.#giveUpWatching();
        this.#resting = new AbortController();
        await pause(this.#options.clock, retryDelay(failures++), this.#resting.signal);
        continue;
      }
      [failures, faults] = [0, 0];
      if (error && !this.#watchers.has(next.id)) await this.#hold(next, error);
      else this.#set(this.#list.filter(({ id }) => id !== next.id));
      this.#watchers.get(next.id)?.(error ?? 'saved');
      this.#watchers.delete(next.id);
    }
    this.#isSending = false;
  }

  async #send({ id, write, own_revisions }: Unsent): Promise<void> {
    const { api, onSaved } = this.#options;
    const params = { id: write.subject_id };
    const options = { orgId: write.org_id, idempotencyKey: id, timeout: ATTEMPT_TIMEOUT };
    if (write.kind === 'comment') {
      await api(COMMENT_CALLS[write.subject_kind].add, { params, body: write.body }, options);
      return;
    }
    const body = { ...write.body, revision: revisionFor(write.body, own_revisions) };
    const saved = await api('editIncident', { params, body }, options);
    if (this.#isClosed) return;
    const own = Object.fromEntries(fieldsOf(body).map((field) => [field, saved.revision]));
    this.#remember(id, write.subject_id, own);
    onSaved(saved);
  }

  /** The edit that was just sent stays as it was: after a crash, it must be the same request. */
  #remember(sentId: string, incidentId: string, own: Unsent['own_revisions']): void {
    const before = this.#ownRevisions.get(incidentId);
    this.#ownRevisions.delete(incidentId);
    this.#ownRevisions.set(incidentId, { ...before, ...own });
    const [oldest = ''] = this.#ownRevisions.keys();
    if (this.#ownRevisions.size > MOST_REMEMBERED) this.#ownRevisions.delete(oldest);
    const sentAt = this.#list.findIndex(({ id }) => id === sentId);
    this.#list = this.#list.map((it, at) =>
      at > sentAt && it.write.subject_id === incidentId
        ? { ...it, own_revisions: { ...it.own_revisions, ...own } }
        : it,
    );
  }

  async #hold(refused: Unsent, error: Refusal): Promise<void> {
    const { subject_id: id, org_id: orgId } = refused.write;
    const theirs = hasCode(error, 'conflict')
      ? await this.#options.api('getIncident', { params: { id } }, { orgId }).catch(() => null)
      : null;
    const their_revision = theirs?.revision ?? null;
    const held = { ...refused, is_late: true, problem: error.problem, their_revision };
    this.#set(this.#list.map((it) => (it.id === held.id ? held : it)));
  }

  #giveUpWatching(): void {
    if (this.#watchers.size === 0) return;
    this.#set(this.#list.map((it) => ({ ...it, is_late: true })));
    void this.#saver.now();
    for (const tell of this.#watchers.values()) tell('waiting');
    this.#watchers.clear();
  }

  /** A change that is answered at once never touches the disk, so it is as quick as any call. */
  #set(list: Unsent[]): void {
    if (this.#isClosed) return;
    const touchesDisk = this.#list.some((it) => it.is_late);
    this.#list = list;
    if (touchesDisk) void this.#saver.now();
    this.#options.onChange(list);
  }
}

const asRefusal = (error: unknown): Refusal =>
  error instanceof Refusal ? error : somethingWentWrong();

/** A session that has ended is followed by another, which sends what is left. */
const isPassing = ({ status }: Refusal): boolean =>
  status >= 500 || [401, 408, 429].includes(status);
