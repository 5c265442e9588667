import type { Period } from '../../src-shared/host/desktop.ts';
import type { HostState } from '../../src-shared/host/state.ts';
import { type Cancel, type Clock, MINUTE } from '../../src-shared/time/clock.ts';
import type { Settings } from '../settings.ts';

const MARK_INTERVAL = MINUTE;
/** Anything shorter is a restart, or a timer that fired late. */
const SHORTEST_GAP = 3 * MINUTE;

/** Whether the app is running a workspace that someone has set up. Sample data is not worth it. */
export const isMonitoring = ({
  team_url,
  server,
}: Pick<HostState, 'team_url' | 'server'>): boolean =>
  team_url === null && server.phase === 'ready' && server.workspace.state === 'ready';

/** Marks the time while the workspace runs, so that a quit, a crash and a sleep all leave a gap. */
export class Watch {
  readonly #clock: Clock;
  readonly #settings: Pick<Settings, 'read' | 'write'>;
  readonly #onGap: (gap: Period | null) => void;
  #cancel: Cancel | null = null;

  constructor(
    clock: Clock,
    settings: Pick<Settings, 'read' | 'write'>,
    onGap: (gap: Period | null) => void,
  ) {
    this.#clock = clock;
    this.#settings = settings;
    this.#onGap = onGap;
  }

  follow(isRunning: boolean): void {
    if (isRunning === (this.#cancel !== null)) return;
    if (isRunning) return this.#mark();
    this.#cancel?.();
    this.#cancel = null;
    this.#settings.write('watchedUntil', this.#clock.now());
    this.#onGap(null);
  }

  #mark(): void {
    const from = this.#settings.read('watchedUntil');
    const to = this.#clock.now();
    this.#settings.write('watchedUntil', to);
    this.#cancel = this.#clock.after(MARK_INTERVAL, () => this.#mark());
    if (from !== null && to - from >= SHORTEST_GAP) this.#onGap({ from, to });
  }
}
