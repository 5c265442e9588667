import { app, type BrowserWindow, dialog, Menu } from 'electron';
import { COMMANDS, type CommandId } from '../../src-shared/commands/registry.ts';
import { messageOf } from '../../src-shared/contract/errors.ts';
import type { HostCore } from '../../src-shared/host/core.ts';
import type { OfferedCommands } from '../../src-shared/host/desktop.ts';
import { tell } from './gate.ts';
import { type MenuState, menuTemplate } from './menu-template.ts';
import type { Windows } from './windows.ts';

interface Actions {
  quit: () => void;
  chooseServer: (url: string | null) => Promise<void>;
}

/** The native menus. Their commands run in the window in front, like its own shortcuts. */
export class Menus {
  readonly #core: HostCore;
  readonly #windows: Windows;
  readonly #actions: Actions;
  readonly #offers = new WeakMap<BrowserWindow, OfferedCommands>();
  #shown = '';

  constructor(core: HostCore, windows: Windows, actions: Actions) {
    this.#core = core;
    this.#windows = windows;
    this.#actions = actions;
    app.setAboutPanelOptions({ applicationName: 'Picket', applicationVersion: app.getVersion() });
    app.on('browser-window-focus', () => this.refresh());
    app.on('window-all-closed', () => this.refresh());
  }

  offer(window: BrowserWindow | null, commands: OfferedCommands): void {
    if (window) this.#offers.set(window, commands);
    this.refresh();
  }

  refresh(): void {
    const window = this.#windows.inFront();
    const state: MenuState = {
      platform: process.platform,
      offered: window ? (this.#offers.get(window) ?? {}) : { newWindow: COMMANDS.newWindow.label },
      profiles: this.#core.state.desktop?.profiles ?? [],
      teamUrl: this.#core.state.team_url,
    };
    // Replacing the menu closes it under the pointer, so that is done only for a real change.
    const shown = JSON.stringify(state);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const template = menuTemplate(state, {
      run: (id) => this.#run(id),
      chooseServer: (url) => this.#choose(url),
      quit: this.#actions.quit,
    });
    Menu.setApplicationMenu(Menu.buildFromTemplate(template));
  }

  #run(id: CommandId): void {
    const window = this.#windows.inFront();
    if (window) tell(window, { type: 'command', id });
    else this.#windows.bringForward();
  }

  #choose(url: string | null): void {
    this.#actions.chooseServer(url).catch((error: unknown) => {
      // The click has already moved the mark to a server that is not in use.
      this.#shown = '';
      this.refresh();
      return dialog.showMessageBox({
        type: 'error',
        message: 'Could not switch',
        detail: messageOf(error),
      });
    });
  }
}
