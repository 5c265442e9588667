import { app, type BrowserWindow, dialog, type Tray } from 'electron';
import type { HostCore } from '../../src-shared/host/core.ts';
import type { ServerState } from '../../src-shared/host/state.ts';
import type { Windows } from '../windows/windows.ts';
import { afterLastWindow, whatWillStop } from './leaving.ts';
import { showTray } from './tray.ts';
import { isMonitoring } from './watch.ts';

/** Keeps the app in sight for as long as it runs, in a window or the tray, and asks before it goes. */
export class Presence {
  readonly #core: HostCore;
  readonly #windows: Windows;
  readonly #countJobs: () => Promise<number>;
  #tray: Tray | null = null;
  #isAsking = false;
  #phase: ServerState['phase'] = 'starting';

  constructor(core: HostCore, windows: Windows, countJobs: () => Promise<number>) {
    this.#core = core;
    this.#windows = windows;
    this.#countJobs = countJobs;
    app.on('second-instance', () => windows.bringForward());
    app.on('activate', () => windows.bringForward());
    app.on('window-all-closed', () => this.#afterLast() === 'stay' || app.quit());
    windows.mayCloseLast = (window) => {
      const outcome = this.#afterLast();
      if (outcome === 'stay') return true;
      this.#ask(outcome === 'offer-to-minimise' ? window : null, outcome === 'offer-to-minimise');
      return false;
    };
  }

  refresh(): void {
    const { state } = this.#core;
    const wantsTray = Boolean(state.desktop?.has_tray) && isMonitoring(state);
    if (wantsTray) {
      this.#tray ??= showTray({
        open: () => this.#windows.bringForward(),
        quit: () => this.quit(),
      });
    } else {
      this.#tray?.destroy();
      this.#tray = null;
    }
    if (state.server.phase === this.#phase) return;
    this.#phase = state.server.phase;
    // A start at login, or a server that has failed behind the tray, may have nothing on screen.
    const needsWindow = this.#phase !== 'starting' && !(wantsTray && this.#afterLast() === 'stay');
    if (needsWindow && this.#windows.all().length === 0) this.#windows.restore();
  }

  /** The user's own Quit. The system's, as at shutdown, asks nothing. */
  quit(): void {
    this.#ask(null, isMonitoring(this.#core.state));
  }

  #afterLast(): ReturnType<typeof afterLastWindow> {
    return afterLastWindow(this.#core.state, process.platform);
  }

  #ask(toMinimise: BrowserWindow | null, stopsMonitoring: boolean): void {
    if (this.#isAsking) return;
    this.#isAsking = true;
    this.#confirm(toMinimise, stopsMonitoring)
      .catch(console.error)
      .finally(() => (this.#isAsking = false));
  }

  async #confirm(toMinimise: BrowserWindow | null, stopsMonitoring: boolean): Promise<void> {
    // A server that does not answer must not keep the app from quitting.
    const jobs = await this.#countJobs().catch(() => 0);
    const lines = whatWillStop({ ...this.#core.state, stopsMonitoring, jobs });
    if (lines.length === 0) return app.quit();
    const buttons = [...(toMinimise ? ['Minimise and keep monitoring'] : []), 'Quit', 'Cancel'];
    const { response } = await dialog.showMessageBox({
      type: 'question',
      title: 'Picket',
      message: 'Quit Picket?',
      detail: lines.join('\n'),
      buttons,
      defaultId: 0,
      cancelId: buttons.length - 1,
      noLink: true,
    });
    if (buttons[response] === 'Quit') app.quit();
    else if (response === 0) toMinimise?.minimize();
  }
}
