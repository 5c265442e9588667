import os from 'node:os';
import path from 'node:path';
import { app } from 'electron';
import { autostartItem, type Launch, type LoginItem, systemItem } from './login-items.ts';

const BACKGROUND = 'background';

/** A start at login or by a link has none of the shell's variables, so these travel as switches. */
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

/** How the system can start this same app. */
export function launchWith(switches: string[]): Launch {
  const { env, defaultApp } = process;
  return {
    path: env.APPIMAGE ?? process.execPath,
    args: [
      ...(defaultApp ? [app.getAppPath()] : []),
      ...switches,
      ...Object.entries(SWITCHES).flatMap(([variable, name]) =>
        env[variable] ? `--${name}=${env[variable]}` : [],
      ),
    ],
  };
}

export function loginItem(): LoginItem {
  const { env, platform } = process;
  const launch = launchWith([`--${BACKGROUND}`]);
  if (platform === 'darwin' || platform === 'win32') return systemItem(app, platform, launch);
  return autostartItem(env.XDG_CONFIG_HOME || path.join(os.homedir(), '.config'), launch);
}
