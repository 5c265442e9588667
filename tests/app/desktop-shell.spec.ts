import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { fixture, init, isRunning, picket, serve } from '../support/programs.ts';
import { test } from './desktop.ts';
import { button, navigation, scan, signIn } from './journey.ts';

const clickMenu = (inMain, id) =>
  inMain(({ Menu }, it) => void Menu.getApplicationMenu().getMenuItemById(it).click(), id);
const closeWindow = (inMain) =>
  inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
const countWindows = (inMain) =>
  inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows().length);

/** A native dialog cannot be driven, so this answers the next one, and gives what it said. */
async function answer(inMain, choice, cause) {
  await inMain(({ dialog }, text) => {
    globalThis.asked = null;
    dialog.showMessageBox = async (options) => ({
      response: (globalThis.asked = options).buttons.indexOf(text),
    });
  }, choice);
  await cause();
  if (choice === 'Quit') return undefined;
  await expect.poll(() => inMain(() => globalThis.asked)).not.toBeNull();
  return inMain(() => globalThis.asked);
}

test('a local workspace runs on from the tray, starts at login, and owns up to its gaps', async ({
  desktop,
}) => {
  await init([], desktop.env);
  let { app, page, inMain, exited } = await desktop.launch();
  await signIn(page);
  const entry = path.join(desktop.env.XDG_CONFIG_HOME, 'autostart', 'picket.desktop');

  await test.step('the menus offer what the window can do', async () => {
    const enabled = () =>
      inMain(({ Menu }) =>
        ['goToSettings', 'assign'].map(
          (id) => Menu.getApplicationMenu().getMenuItemById(id).enabled,
        ),
      );
    await expect.poll(enabled).toEqual([true, false]);
    await clickMenu(inMain, 'goToSettings');
    await page.getByRole('link', { name: 'Desktop app' }).click();
    await page.getByText('Start Picket when I log in').click();
    await expect(page.getByLabel('Start Picket when I log in')).toBeChecked();
  });

  await test.step('with no tray, closing the window asks', async () => {
    await expect(page.getByText('This desktop has no tray')).toBeVisible();
    const { buttons, detail } = await answer(inMain, 'Minimise and keep monitoring', () =>
      closeWindow(inMain),
    );
    expect([buttons.length, detail]).toEqual([
      3,
      expect.stringContaining('Monitoring of the local workspace stops'),
    ]);
    expect(await countWindows(inMain)).toBe(1);
    const { pid } = desktop.owner();
    await answer(inMain, 'Quit', () => closeWindow(inMain));
    await exited;
    expect(isRunning(pid)).toBe(false);
  });

  await test.step('at login it starts in the tray, and then says what it missed', async () => {
    const settings = JSON.parse(desktop.settings());
    const file = path.join(desktop.env.XDG_CONFIG_HOME, 'Picket', 'settings.json');
    fs.writeFileSync(file, JSON.stringify({ ...settings, watchedUntil: Date.UTC(2020, 0, 2, 12) }));
    await picket(['import', fixture('events.csv')], desktop.env);
    desktop.addTray();
    const args = [...fs.readFileSync(entry, 'utf8').matchAll(/"(--[^"]+)"/g)].map(
      ([, word]) => word,
    );
    ({ app, inMain, exited } = await desktop.launch(
      { PICKET_NODE: '/no/such/node' },
      { args, hasWindow: false },
    ));
    await expect
      .poll(() => JSON.parse(desktop.settings()).watchedUntil)
      .toBeGreaterThan(settings.watchedUntil);
    expect(await countWindows(inMain)).toBe(0);

    [page] = await Promise.all([app.waitForEvent('window'), clickMenu(inMain, 'newWindow')]);
    await expect(page).toHaveTitle(/^Desktop app · .+ \| Picket$/);
    await expect(page.getByRole('complementary', { name: 'Notices' })).toContainText(
      /not monitoring from [23] Jan 2020.*Caught up on 1 job: events\.csv \(done\)\. 3 new incidents/,
    );
    await scan(page);
    await button(page, 'Dismiss').click();
    await expect(page.getByText('not monitoring')).toHaveCount(0);
    await page.getByText('Start Picket when I log in').click();
    await expect.poll(() => fs.existsSync(entry)).toBe(false);
  });

  await test.step('closing the window leaves it running, until Quit is confirmed', async () => {
    const { pid } = desktop.owner();
    await closeWindow(inMain);
    await expect.poll(() => countWindows(inMain)).toBe(0);
    const { buttons } = await answer(inMain, 'Cancel', () => clickMenu(inMain, 'quit'));
    expect([buttons, isRunning(pid)]).toEqual([['Quit', 'Cancel'], true]);
    await answer(inMain, 'Quit', () => clickMenu(inMain, 'quit'));
    await exited;
    expect(isRunning(pid)).toBe(false);
  });
});

test('each server keeps its own session and windows', async ({ desktop }) => {
  const place = ['--data', path.join(desktop.env.HOME, 'team')];
  const [local, remote] = await Promise.all([init([], desktop.env), init(place)]);
  const team = await serve(place);
  try {
    const { app, page, inMain } = await desktop.launch();
    await signIn(page);
    await navigation(page).getByRole('link', { name: 'Settings' }).click();
    await page.getByRole('link', { name: 'Desktop app' }).click();
    await button(page, 'Add a team server…').click();
    await page.getByLabel('Name', { exact: true }).fill('Team');
    for (const [address, refusal] of [
      ['http://team.example', 'must be reached by https://'],
      [team.url],
    ]) {
      await page.getByLabel('Server address').fill(address);
      await button(page, 'Add').click();
      if (refusal) await expect(page.getByRole('dialog')).toContainText(refusal);
    }
    await button(page, 'Rename Team').click();
    await page.getByLabel('Name', { exact: true }).fill('Night SOC');
    await scan(page);
    await button(page, 'Rename').click();

    await scan(page);
    await button(page, 'Switch to Night SOC').click();
    await signIn(page);
    await navigation(page).getByRole('link', { name: 'Assets' }).click();
    const [second] = await Promise.all([
      app.waitForEvent('window'),
      page.keyboard.press('Control+Shift+n'),
    ]);
    await expect(second).toHaveTitle(/^Overview · .+ \| Picket$/);

    await clickMenu(inMain, 'server local');
    await expect.poll(() => app.windows().length).toBe(1);
    const [kept] = app.windows();
    await expect(kept).toHaveTitle(/^Desktop app · .+ \| Picket$/);
    await expect(kept).toHaveURL(new RegExp(local.org_id));

    await button(kept, 'Switch to Night SOC').click();
    await expect
      .poll(() => Promise.all(app.windows().map((it) => it.title().catch(String))))
      .toEqual(['Assets · Acme | Picket', 'Overview · Acme | Picket']);
    await expect(kept).toHaveURL(new RegExp(remote.org_id));
    const remove = () =>
      app
        .windows()[0]
        .evaluate((url) => window.picket.invoke('removeServerProfile', { url }), team.url);
    expect((await remove()).problem.message).toContain('in use');

    await clickMenu(inMain, 'server local');
    await expect.poll(() => app.windows().length).toBe(1);
    const [last] = app.windows();
    expect(desktop.keychain().match(/pkr_/g)).toHaveLength(2);
    await button(last, 'Remove Night SOC').click();
    await scan(last);
    await button(last, 'Remove').click();
    await expect.poll(() => desktop.keychain().match(/pkr_/g)).toHaveLength(1);
    expect(desktop.settings()).not.toContain(team.url);
  } finally {
    await team.stop();
  }
});
