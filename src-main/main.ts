/** The desktop app's entry point. The server takes longest to start, so it goes before all else. */
import '../src-shared/host/no-eval.ts';
import { setFlagsFromString } from 'node:v8';
import { app, dialog, Menu } from 'electron';
import { messageOf } from '../src-shared/contract/errors.ts';
import { adoptLaunchSwitches } from './monitoring/login.ts';
import { hasTray } from './monitoring/tray.ts';
import { EmbeddedServer } from './server/embedded.ts';
import { Settings } from './settings.ts';
import { listenForLinks } from './windows/links.ts';
import { registerAppScheme } from './windows/origin.ts';

async function launch(): Promise<void> {
  // Node's HTTP parser is WebAssembly. Optimising it takes longer than all its work in a shift.
  setFlagsFromString('--liftoff-only');
  // Otherwise Electron builds a menu of its own, only to have it replaced.
  Menu.setApplicationMenu(null);
  registerAppScheme();
  adoptLaunchSwitches();
  const sendLinksTo = listenForLinks();
  const settings = new Settings();
  const embedded = new EmbeddedServer();
  if (settings.read('teamUrl') === null) await embedded.start();
  // Asking starts a program, which takes the longer the more memory this one has.
  const [has_tray, { startApp }] = await Promise.all([
    hasTray(),
    import('./app.ts'),
    app.whenReady(),
  ]);
  await startApp({ settings, embedded, has_tray, sendLinksTo });
}

if (app.requestSingleInstanceLock()) {
  launch().catch((error: unknown) => {
    dialog.showErrorBox('Picket could not start', messageOf(error));
    app.exit(1);
  });
} else {
  app.quit();
}
