import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { Menu, Tray } from 'electron';

const STATUS = 'Picket is monitoring';

/** Electron makes a tray icon without complaint where nothing shows it, as on a plain GNOME. */
export async function hasTray(): Promise<boolean> {
  if (process.platform !== 'linux') return true;
  const question = [
    '--session',
    '--print-reply',
    '--reply-timeout=1000',
    '--dest=org.freedesktop.DBus',
    '/org/freedesktop/DBus',
    'org.freedesktop.DBus.NameHasOwner',
    'string:org.kde.StatusNotifierWatcher',
  ];
  return promisify(execFile)('dbus-send', question, { timeout: 10_000 }).then(
    ({ stdout }) => stdout.includes('boolean true'),
    () => false,
  );
}

export function showTray({ open, quit }: { open: () => void; quit: () => void }): Tray {
  // macOS tints an image whose name ends in Template to suit its menu bar.
  const image = process.platform === 'darwin' ? 'trayTemplate.png' : 'tray.png';
  const tray = new Tray(path.join(__dirname, image));
  tray.setToolTip(STATUS);
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: STATUS, enabled: false },
      { label: 'Open Picket', click: open },
      { type: 'separator' },
      { label: 'Quit Picket', click: quit },
    ]),
  );
  if (process.platform !== 'darwin') tray.on('click', open);
  return tray;
}
