import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { afterLastWindow, whatWillStop } from '../../src-main/monitoring/leaving.ts';
import { autostartItem, systemItem } from '../../src-main/monitoring/login-items.ts';
import { Watch } from '../../src-main/monitoring/watch.ts';
import { HOUR, MINUTE } from '../../src-shared/time/clock.ts';
import { manualClock } from '../support/clock.ts';
import { scratchFolder } from '../support/programs.ts';

test('a quit, a crash and a sleep each leave a gap, and a restart or a long run does not', () => {
  const clock = manualClock();
  const stored = { watchedUntil: null };
  const settings = { read: (key) => stored[key], write: (key, value) => (stored[key] = value) };
  const gaps = [];
  function launch(onClock = clock) {
    const watch = new Watch(
      onClock,
      settings,
      (gap) => gap && gaps.push((gap.to - gap.from) / MINUTE),
    );
    watch.follow(true);
    return watch;
  }
  const watch = launch();
  clock.advance(5 * HOUR);
  watch.follow(false);
  clock.advance(MINUTE);
  watch.follow(true);
  expect(gaps).toEqual([]);

  clock.sleep(HOUR);
  clock.advance(MINUTE);
  watch.follow(false);
  clock.advance(2 * HOUR);
  launch();
  clock.advance(10.5 * MINUTE);
  launch(manualClock(clock.now() + 30 * MINUTE));
  expect(gaps).toEqual([61, 120, 30.5]);
});

test.each([
  ['linux', {}, 'stay'],
  ['win32', {}, 'stay'],
  ['linux', { has_tray: false }, 'offer-to-minimise'],
  ['darwin', { keep_monitoring: false }, 'quit'],
  ['linux', { state: 'sample' }, 'quit'],
  ['win32', { team_url: 'https://picket.example' }, 'quit'],
  ['darwin', { team_url: 'https://picket.example' }, 'stay'],
])(
  'closing the last window on %s with %j: %s',
  (platform, { state = 'ready', team_url = null, ...options }, outcome) => {
    const desktop = { has_tray: true, keep_monitoring: true, ...options };
    expect(
      afterLastWindow(
        { team_url, desktop, server: { phase: 'ready', workspace: { state } } },
        platform,
      ),
    ).toBe(outcome);
  },
);

test('quitting names what stops, and has nothing to say if nothing does', () => {
  const downloads = [{ state: 'saving' }, { state: 'done' }];
  expect(whatWillStop({ stopsMonitoring: true, jobs: 2, downloads })).toEqual([
    'Monitoring of the local workspace stops until you open Picket again.',
    '2 jobs will pause, and carry on at the next start.',
    '1 download will be cancelled.',
  ]);
  expect(
    [true, false].flatMap((keeps_work) =>
      whatWillStop({ stopsMonitoring: false, jobs: 0, downloads: [], unsent: [{}], keeps_work }),
    ),
  ).toEqual([
    '1 unsent change will wait until you open Picket again.',
    '1 unsent change will be lost.',
  ]);
  expect(whatWillStop({ stopsMonitoring: false, jobs: 0, downloads: downloads.slice(1) })).toEqual(
    [],
  );
});

test('the autostart entry quotes its command, and heeds the desktop switching it off', () => {
  const folder = scratchFolder();
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const file = path.join(folder, 'autostart', 'picket.desktop');
  const launch = { path: '/opt/My Apps/picket', args: ['--picket-data=/a/$b\\"100%'] };
  const item = autostartItem(folder, launch);
  expect(item.isOn()).toBe(false);
  item.set(true);
  expect(item.isOn()).toBe(true);
  expect(fs.readFileSync(file, 'utf8').split('\n')).toContain(
    String.raw`Exec="/opt/My Apps/picket" "--picket-data=/a/\\$b\\\\\\"100%%"`,
  );
  fs.appendFileSync(file, 'Hidden=true\n');
  expect(item.isOn()).toBe(false);
  expect(() => autostartItem(file, launch).set(true)).toThrow(/Cannot change .*ENOTDIR/);
  item.set(false);
  expect(fs.existsSync(file)).toBe(false);
});

test('Windows is given the command, and macOS only an installed app', () => {
  const app = { isPackaged: false, setLoginItemSettings: vi.fn() };
  const launch = { path: 'C:\\Picket.exe', args: ['C:\\My Code', '--background'] };
  systemItem(app, 'win32', launch).set(true);
  expect(() => systemItem(app, 'darwin', launch).set(true)).toThrow('only an installed Picket');
  systemItem({ ...app, isPackaged: true }, 'darwin', launch).set(true);
  expect(app.setLoginItemSettings.mock.calls).toEqual([
    [{ openAtLogin: true, path: 'C:\\Picket.exe', args: ['"C:\\My Code"', '--background'] }],
    [{ openAtLogin: true }],
  ]);
});
