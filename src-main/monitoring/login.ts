import os from 'node:os';
import path from 'node:path';
import { app } from 'electron';
import { autostartItem, type LoginItem, systemItem } from './login-items.ts';

const BACKGROUND = 'background';

/** A start at login has none of the shell's variables, so these travel as switches. */
const SWITCHES = { PICKET_NODE: 'picket-node', PICKET_DATA: 'picket-data' };

export function adoptLaunchSwitches(): void {
  for (const [variable, name] of Object.entries(SWITCHES)) {
    if (app.commandLine.hasSwitch(name))
      process.env[variable] = app.commandLine.getSwitchValue(name);
  }
}

export const isLoginStart = (): boolean =>
  app.commandLine.hasSwitch(BACKGROUND) ||
  (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin);

export function loginItem(): LoginItem {
  const { env, platform, defaultApp } = process;
  const launch = {
    path: env.APPIMAGE ?? process.execPath,
    args: [
      ...(defaultApp ? [app.getAppPath()] : []),
      `--${BACKGROUND}`,
      ...Object.entries(SWITCHES).flatMap(([variable, name]) =>
        env[variable] ? `--${name}=${env[variable]}` : [],
      ),
    ],
  };
  if (platform === 'darwin' || platform === 'win32') return systemItem(app, platform, launch);
  return autostartItem(env.XDG_CONFIG_HOME || path.join(os.homedir(), '.config'), launch);
}
