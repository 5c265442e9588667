/** The desktop app's entry point: it wires the parts together, and holds no logic of its own. */
import path from 'node:path';
import { app, clipboard, dialog, nativeTheme, powerMonitor } from 'electron';
import { messageOf } from '../src-shared/contract/errors.ts';
import { HostCore } from '../src-shared/host/core.ts';
import { systemClock } from '../src-shared/time/clock.ts';
import { downloadHandlers } from './downloads/handlers.ts';
import { diskShelf, settleInterrupted } from './downloads/shelf.ts';
import { ServerChoice } from './server/choice.ts';
import { desktopPlatform } from './session/platform.ts';
import { Settings } from './settings.ts';
import { openGate, tell } from './windows/gate.ts';
import { installMenu } from './windows/menu.ts';
import { registerAppScheme, serveApp } from './windows/origin.ts';
import { Windows } from './windows/windows.ts';

const DIST = path.join(__dirname, '..');

async function start(): Promise<void> {
  const settings = new Settings();
  const windows = new Windows(path.join(DIST, 'preload', 'preload.cjs'), settings);
  const downloadsFolder = app.getPath('downloads');
  const preferences = settings.read('preferences');
  nativeTheme.themeSource = preferences.theme;

  const core: HostCore = new HostCore({
    host: 'desktop',
    clock: systemClock,
    shelf: diskShelf(downloadsFolder),
    downloads: await settleInterrupted(downloadsFolder, settings.read('downloads')),
    preferences,
    ...desktopPlatform(() => core),
    publish(notice) {
      for (const window of windows.all()) tell(window, notice);
      if (notice.type !== 'state') return;
      settings.keep(notice.state);
      nativeTheme.themeSource = notice.state.preferences.theme;
    },
  });
  const server = new ServerChoice(core, settings, {
    node: process.env.PICKET_NODE ?? 'node',
    script: path.join(DIST, 'server', 'src-server', 'cli', 'main.js'),
  });

  serveApp(path.join(DIST, 'renderer'));
  openGate({
    ...core.handlers,
    ...downloadHandlers(core.downloads),
    chooseServer: ({ url }) => server.choose(url),
    retryServer: () => server.connect(),
    openWindow: ({ route }) => windows.open(route),
    copyText: async ({ text }) => clipboard.writeText(text),
  });
  installMenu(windows);
  windows.restore();

  powerMonitor.on('resume', () => core.wake());
  app.on('second-instance', () => windows.bringForward());
  app.on('activate', () => windows.bringForward());
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    const unfinished = settleInterrupted(downloadsFolder, core.state.downloads);
    void Promise.allSettled([server.stop(), unfinished]).then(() => app.exit());
  });
  await server.connect();
}

if (app.requestSingleInstanceLock()) {
  registerAppScheme();
  app
    .whenReady()
    .then(start)
    .catch((error: unknown) => {
      dialog.showErrorBox('Picket could not start', messageOf(error));
      app.exit(1);
    });
} else {
  app.quit();
}
