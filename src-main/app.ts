/** Wires the desktop app's parts together, and holds no logic of its own. */
import path from 'node:path';
import { app, clipboard, dialog, nativeTheme, powerMonitor } from 'electron';
import { HostCore } from '../src-shared/host/core.ts';
import type { DesktopState } from '../src-shared/host/desktop.ts';
import { systemClock } from '../src-shared/time/clock.ts';
import { downloadHandlers } from './downloads/handlers.ts';
import { ReportFolders } from './downloads/report-folders.ts';
import { diskShelf, settleInterrupted } from './downloads/shelf.ts';
import { isLoginStart, loginItem } from './monitoring/login.ts';
import { Presence } from './monitoring/presence.ts';
import { isMonitoring, Watch } from './monitoring/watch.ts';
import { Alerts } from './notifications/alerts.ts';
import { ServerChoice } from './server/choice.ts';
import type { EmbeddedServer } from './server/embedded.ts';
import { moveToTeamServer } from './server/move.ts';
import { Profiles } from './server/profiles.ts';
import { serverProgram } from './server/program.ts';
import { desktopPlatform } from './session/platform.ts';
import type { Settings } from './settings.ts';
import { followUpdates } from './updates.ts';
import { openGate, tell } from './windows/gate.ts';
import type { LinkTarget } from './windows/links.ts';
import { Menus } from './windows/menu.ts';
import { serveApp } from './windows/origin.ts';
import { Windows } from './windows/windows.ts';

const DIST = path.join(__dirname, '..');

interface Launch {
  settings: Settings;
  embedded: EmbeddedServer;
  has_tray: boolean;
  sendLinksTo: (target: LinkTarget) => void;
}

export async function startApp({
  settings,
  embedded,
  has_tray,
  sendLinksTo,
}: Launch): Promise<void> {
  const windows = new Windows(path.join(DIST, 'preload', 'preload.cjs'), settings);
  const alerts = new Alerts(windows);
  const downloadsFolder = app.getPath('downloads');
  const preferences = settings.read('preferences');
  const platform = desktopPlatform(() => core);
  nativeTheme.themeSource = preferences.theme;

  const reportFolders: ReportFolders = new ReportFolders(
    () => core,
    settings.read('reportFolders'),
    (report_folders) => {
      settings.write('reportFolders', report_folders);
      show({ report_folders });
    },
  );

  const core: HostCore = new HostCore({
    host: 'desktop',
    clock: systemClock,
    shelf: diskShelf(downloadsFolder),
    downloads: await settleInterrupted(downloadsFolder, settings.read('downloads')),
    preferences,
    ...platform,
    notify: (body) =>
      alerts.show({ title: 'Picket', body, is_urgent: true }, () => windows.bringForward()),
    alert: (alert) =>
      alerts.show(alert, () => {
        windows.open(alert.route);
        core.markRead(alert.ids);
      }),
    publish(notice) {
      for (const window of windows.all()) tell(window, notice);
      reportFolders.hear(notice);
      if (notice.type !== 'state') return;
      settings.keep(notice.state);
      nativeTheme.themeSource = notice.state.preferences.theme;
      alerts.follow(notice.state);
      menus.refresh();
      presence.refresh();
      watch.follow(isMonitoring(core.state));
    },
  });

  let desktop: DesktopState = {
    profiles: settings.read('profiles'),
    report_folders: settings.read('reportFolders'),
    keep_monitoring: settings.read('keepMonitoring'),
    start_at_login: loginItem().isOn(),
    has_tray,
    unwatched: null,
  };
  function show(change: Partial<DesktopState>): void {
    desktop = { ...desktop, ...change };
    core.update({ desktop });
  }

  const watch = new Watch(systemClock, settings, (unwatched) => show({ unwatched }));
  const profiles = new Profiles(settings, (list) => show({ profiles: list }));
  const server = new ServerChoice({ core, settings, profiles, windows, embedded });
  const presence: Presence = new Presence(core, windows, () => server.countUnfinishedJobs());
  const menus: Menus = new Menus(core, windows, {
    quit: () => presence.quit(),
    chooseServer: (url) => server.choose(url),
  });

  serveApp(path.join(DIST, 'renderer'));
  openGate((sender) => ({
    ...core.handlers,
    ...downloadHandlers(core.downloads),
    chooseServer: ({ url }) => server.choose(url, sender),
    retryServer: () => server.connect(),
    addServerProfile: (profile) => profiles.add(profile),
    renameServerProfile: (profile) => profiles.rename(profile),
    async removeServerProfile({ url }) {
      profiles.remove(url);
      await core.forgetServer(url);
    },
    setDesktopOptions({ keep_monitoring = desktop.keep_monitoring, start_at_login }) {
      if (start_at_login !== undefined) loginItem().set(start_at_login);
      settings.write('keepMonitoring', keep_monitoring);
      show({ keep_monitoring, start_at_login: loginItem().isOn() });
    },
    async chooseReportFolder({ org_id, id }) {
      const chosen = await dialog.showOpenDialog({
        properties: ['openDirectory', 'createDirectory'],
      });
      for (const folder of chosen.filePaths) await reportFolders.choose(org_id, id, folder);
    },
    forgetReportFolder: ({ id }) => reportFolders.forget(id),
    moveToTeamServer: () => moveToTeamServer(core, serverProgram()),
    dismissUnwatched: () => show({ unwatched: null }),
    offerCommands: (commands) => menus.offer(sender, commands),
    openWindow: ({ route }) => windows.open(route),
    copyText: async ({ text }) => clipboard.writeText(text),
  }));

  powerMonitor.on('resume', () => core.wake());
  app.once('will-quit', (event) => {
    event.preventDefault();
    watch.follow(false);
    const unfinished = settleInterrupted(downloadsFolder, core.state.downloads);
    void Promise.allSettled([server.stop(), core.close(), unfinished]).then(() => app.exit());
  });
  show({});
  if (!isLoginStart()) windows.restore();
  const connecting = server.connect(embedded.state);
  sendLinksTo({
    state: () => core.state,
    chooseServer: (url) => server.choose(url),
    open: (route) => windows.open(route),
  });
  void followUpdates();
  await connecting;
}
