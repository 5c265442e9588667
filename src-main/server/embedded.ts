import path from 'node:path';
import { app } from 'electron';
import { systemClock } from '../../src-shared/time/clock.ts';
import { serverProgram } from './program.ts';
import { type Supervision, Supervisor } from './supervisor.ts';

/** The app's own server. It may be started, and even be ready, before anything follows it. */
export class EmbeddedServer {
  /** Null while it is not wanted. */
  state: Supervision | null = null;
  onChange: (state: Supervision) => void = () => {};
  readonly #program = {
    ...serverProgram(),
    cache: path.join(app.getPath('sessionData'), 'Code Cache', 'server'),
  };
  readonly #supervisor = new Supervisor(this.#program, systemClock, (state) => {
    this.state = state;
    this.onChange(state);
  });

  start(): Promise<void> {
    return this.#supervisor.start();
  }

  stop(): Promise<void> {
    this.state = null;
    return this.#supervisor.stop();
  }
}
