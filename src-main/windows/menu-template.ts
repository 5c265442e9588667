import type { MenuItemConstructorOptions as Item } from 'electron';
import type { Command } from '../../src-shared/commands/command.ts';
import { COMMAND_LIST, type CommandId } from '../../src-shared/commands/registry.ts';
import type { OfferedCommands, ServerProfile } from '../../src-shared/host/desktop.ts';

export interface MenuState {
  platform: NodeJS.Platform;
  /** By the window in front. The other commands are shown, and disabled. */
  offered: OfferedCommands;
  profiles: ServerProfile[];
  teamUrl: string | null;
}

export interface MenuActions {
  run: (id: CommandId) => void;
  chooseServer: (url: string | null) => void;
  quit: () => void;
}

const SEPARATOR: Item = { type: 'separator' };

const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));

/** A single ampersand would mark the next letter as the item's key. */
const literally = (label: string): string => label.replaceAll('&', '&&');

/** The menu bar, laid out as each platform's users expect. */
export function menuTemplate(
  { platform, offered, profiles, teamUrl }: MenuState,
  actions: MenuActions,
): Item[] {
  const isMac = platform === 'darwin';
  const title = (name: string): string => (isMac ? name : `&${name}`);

  const commandsIn = (section: Command['section']): Item[] =>
    COMMAND_LIST.filter((it) => it.section === section && !it.browserOnly).map(
      ({ id, label, keys }) => ({
        id,
        label: literally(offered[id] ?? label),
        enabled: id in offered,
        // Shown here, but handled by the window, which knows whether the user is typing.
        accelerator: keys?.match(isMac ? /^mod\+/ : /^(mod|alt)\+/)
          ? keys.replace('mod', 'CmdOrCtrl')
          : undefined,
        registerAccelerator: false,
        click: () => actions.run(id),
      }),
    );

  const servers: Item = {
    label: 'Server',
    submenu: [{ name: 'Local workspace', url: null }, ...profiles].map(({ name, url }) => ({
      id: `server ${url ?? 'local'}`,
      label: literally(name),
      type: 'radio',
      checked: url === teamUrl,
      click: () => actions.chooseServer(url),
    })),
  };
  // Not the `quit` role, which would go without saying what stops.
  const quit: Item = {
    id: 'quit',
    click: () => actions.quit(),
    ...(platform === 'win32'
      ? { label: 'E&xit' }
      : { label: 'Quit Picket', accelerator: 'CmdOrCtrl+Q' }),
  };
  const file = commandsIn('File');
  const settings = isMac ? file.filter(({ id }) => id === 'goToSettings') : [];
  const appMenu: Item = {
    label: 'Picket',
    submenu: [
      ...roles('about'),
      SEPARATOR,
      ...settings,
      ...roles('services'),
      SEPARATOR,
      ...roles('hide', 'hideOthers', 'unhide'),
      SEPARATOR,
      quit,
    ],
  };

  return [
    ...(isMac ? [appMenu] : []),
    {
      label: title('File'),
      submenu: [
        ...file.filter((item) => !settings.includes(item)),
        servers,
        SEPARATOR,
        ...roles('close'),
        ...(isMac ? [] : [quit]),
      ],
    },
    { label: title('Edit'), role: 'editMenu' },
    {
      label: title('View'),
      submenu: roles('reload', 'resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
    },
    { label: title('Go'), submenu: commandsIn('Go') },
    {
      label: title('Triage'),
      submenu: [
        ...commandsIn('List'),
        SEPARATOR,
        ...commandsIn('Incident'),
        SEPARATOR,
        ...commandsIn('Event'),
      ],
    },
    ...(isMac ? roles('windowMenu') : []),
    {
      label: title('Help'),
      role: 'help',
      submenu: [...commandsIn('Help'), ...(isMac ? [] : [SEPARATOR, ...roles('about')])],
    },
  ];
}
