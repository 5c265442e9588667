import { BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import { type Command, COMMAND_LIST } from '../../src-shared/commands/registry.ts';
import { tell } from './gate.ts';
import type { Windows } from './windows.ts';

/** The native menus. Their commands run in the focused window, like its own shortcuts. */
export function installMenu(windows: Windows): void {
  const itemsOf = (section: Command['section']): MenuItemConstructorOptions[] =>
    COMMAND_LIST.filter((command) => command.section === section).map(({ id, label, keys }) => ({
      id,
      label,
      // Shown here, but handled by the window, which knows whether the user is typing.
      accelerator: keys?.startsWith('mod+') ? keys.replace('mod', 'CmdOrCtrl') : undefined,
      registerAccelerator: false,
      click() {
        const window = BrowserWindow.getFocusedWindow() ?? windows.all()[0];
        if (window) tell(window, { type: 'command', id });
      },
    }));

  const isMac = process.platform === 'darwin';
  const separator = { type: 'separator' } as const;
  const view = ['reload', 'resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'] as const;
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      {
        label: 'File',
        submenu: [...itemsOf('File'), separator, { role: isMac ? 'close' : 'quit' }],
      },
      { role: 'editMenu' },
      { label: 'View', submenu: view.map((role) => ({ role })) },
      { label: 'Go', submenu: itemsOf('Go') },
      { label: 'Triage', submenu: [...itemsOf('List'), separator, ...itemsOf('Incident')] },
      { role: 'windowMenu' },
      { role: 'help', submenu: itemsOf('Help') },
    ]),
  );
}
