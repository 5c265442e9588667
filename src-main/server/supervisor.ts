import { type ChildProcess, spawn } from 'node:child_process';
import { type Cancel, type Clock, MINUTE, SECOND } from '../../src-shared/time/clock.ts';
import { LaunchMessage } from '../../src-shared/workspace/launch.ts';

export interface ServerProgram {
  node: string;
  script: string;
  /** A folder in which Node may keep the script compiled. */
  cache?: string;
}

export type Supervision =
  | { phase: 'starting' }
  | { phase: 'ready'; url: string; setupSecret: string }
  | { phase: 'failed'; message: string };

const READY_DEADLINE = 30 * SECOND;
const STOP_DEADLINE = 5 * SECOND;
const MOST_CRASHES_A_MINUTE = 3;

/** A start collects and optimises much that it will never use again: a fifth of its work. */
const QUICK_START = [
  '--min-semi-space-size=8',
  '--invocation-count-for-maglev=3000',
  '--invocation-count-for-turbofan=20000',
];

/** Keeps the embedded server running. It ends by itself if this process dies. */
export class Supervisor {
  readonly #program: ServerProgram;
  readonly #clock: Clock;
  readonly #report: (state: Supervision) => void;
  #child: ChildProcess | null = null;
  #cancelDeadline: Cancel = () => {};
  #crashes: number[] = [];
  #stopped: Promise<void> = Promise.resolve();

  constructor(program: ServerProgram, clock: Clock, report: (state: Supervision) => void) {
    this.#program = program;
    this.#clock = clock;
    this.#report = report;
  }

  async start(): Promise<void> {
    await this.stop();
    this.#crashes = [];
    if (!this.#child) this.#spawn();
  }

  /** Resolves once the process has gone. */
  stop(): Promise<void> {
    const child = this.#child;
    this.#child = null;
    this.#cancelDeadline();
    if (child) this.#stopped = this.#end(child);
    return this.#stopped;
  }

  async #end(child: ChildProcess): Promise<void> {
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    const cancelKill = this.#clock.after(STOP_DEADLINE, () => child.kill('SIGKILL'));
    const exited = new Promise((resolve) => child.once('exit', resolve));
    // Unlike a signal, this asks for an orderly stop on Windows too.
    if (child.connected) child.disconnect();
    await exited;
    cancelKill();
  }

  #spawn(): void {
    const { node, script, cache } = this.#program;
    const child = spawn(node, [...QUICK_START, script, 'serve', '--port', '0', '--supervised'], {
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      windowsHide: true,
      // See `ALLOCATOR` in scripts/node-runtime.mjs.
      env: { MALLOC_TRIM_THRESHOLD_: '262144', NODE_COMPILE_CACHE: cache, ...process.env },
    });
    this.#child = child;
    this.#report({ phase: 'starting' });
    this.#cancelDeadline = this.#clock.after(READY_DEADLINE, () =>
      this.#fail(`The server did not start within ${READY_DEADLINE / SECOND} seconds.`),
    );

    let lastWords = '';
    child.stderr?.on('data', (chunk: Buffer) => {
      process.stderr.write(chunk);
      lastWords = (lastWords + chunk.toString()).slice(-600);
    });
    child.on('message', (message) => {
      if (this.#child === child) this.#hear(LaunchMessage.parse(message));
    });
    child.on('error', (error) => {
      if (this.#child === child) this.#fail(`The server could not be started: ${error.message}`);
    });
    child.on('close', (code, signal) => {
      if (this.#child === child)
        this.#crashed(`${signal ?? `status ${code}`}. ${lastWords}`.trim());
    });
  }

  #hear(message: LaunchMessage): void {
    this.#cancelDeadline();
    if (message.type === 'failed') this.#fail(message.message);
    if (message.type === 'ready') {
      this.#report({ phase: 'ready', url: message.url, setupSecret: message.setup_secret });
    }
  }

  #crashed(cause: string): void {
    this.#cancelDeadline();
    const now = this.#clock.now();
    this.#crashes = [...this.#crashes.filter((time) => now - time < MINUTE), now];
    if (this.#crashes.length < MOST_CRASHES_A_MINUTE) this.#spawn();
    else this.#fail(`The server keeps stopping. The last time it ended with ${cause}`);
  }

  #fail(message: string): void {
    void this.stop();
    this.#report({ phase: 'failed', message });
  }
}
