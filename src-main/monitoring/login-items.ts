import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { App } from 'electron';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { refusal } from '../../src-shared/contract/problem.ts';

/** The system's own record is the only one, because the user can also change it there. */
export interface LoginItem {
  isOn(): boolean;
  set(isOn: boolean): void;
}

export interface Launch {
  path: string;
  args: string[];
}

/** An Exec line is unescaped twice: as a desktop file's string, and then as a quoted argument. */
export const execWord = (word: string): string =>
  `"${word
    .replace(/["`$\\]/g, '\\$&')
    .replaceAll('\\', '\\\\')
    .replaceAll('\n', '\\n')
    .replaceAll('%', '%%')}"`;

/** An XDG autostart entry. */
export function autostartItem(configFolder: string, launch: Launch): LoginItem {
  const file = path.join(configFolder, 'autostart', 'picket.desktop');
  const entry = [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Picket',
    'Comment=Keeps the local workspace monitoring',
    `Exec=${[launch.path, ...launch.args].map(execWord).join(' ')}`,
    'Terminal=false',
  ];
  return {
    isOn() {
      try {
        return !/^(Hidden=true|X-GNOME-Autostart-enabled=false)/m.test(readFileSync(file, 'utf8'));
      } catch {
        return false;
      }
    },
    set(isOn) {
      try {
        if (isOn) {
          mkdirSync(path.dirname(file), { recursive: true });
          writeFileSync(file, `${entry.join('\n')}\n`);
        } else if (existsSync(file)) {
          rmSync(file);
        }
      } catch (error) {
        throw refusal('invalid', `Cannot change ${file}: ${messageOf(error)}`);
      }
    },
  };
}

/** A login item on macOS, or a Run key on Windows. */
export function systemItem(
  app: Pick<App, 'isPackaged' | 'getLoginItemSettings' | 'setLoginItemSettings'>,
  platform: 'darwin' | 'win32',
  launch: Launch,
): LoginItem {
  // Electron joins them into a command line as they are.
  const options =
    platform === 'win32'
      ? { ...launch, args: launch.args.map((word) => (/\s/.test(word) ? `"${word}"` : word)) }
      : {};
  return {
    isOn: () => app.getLoginItemSettings(options).openAtLogin,
    set(openAtLogin) {
      if (openAtLogin && platform === 'darwin' && !app.isPackaged)
        throw refusal(
          'wrong_state',
          'macOS can start only an installed Picket at login, and this one runs from its source.',
        );
      app.setLoginItemSettings({ ...options, openAtLogin });
    },
  };
}
