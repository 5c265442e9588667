import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { expect } from '@playwright/test';
import { init, isRunning } from '../support/programs.ts';
import { test } from './desktop.ts';
import { button, cell, choose, control, scan, signIn } from './journey.ts';

async function exploring(desktop) {
  const launched = await desktop.launch();
  await button(launched.page, /Explore sample data/).click();
  await expect(cell(launched.page, 'VPN access offered for sale')).toBeVisible();
  return launched;
}

test('a window can reach nothing but the bridge, and the bridge checks what it is given', async ({
  desktop,
}) => {
  const { app, page, inMain } = await exploring(desktop);
  let requests = 0;
  const bait = http
    .createServer((_, reply) => reply.end(String((requests += 1))))
    .listen(0, '127.0.0.1');
  await once(bait, 'listening');

  const found = await page.evaluate(async (url) => {
    const code = async (channel, input) =>
      (await window.picket.invoke(channel, input)).problem?.code;
    const script = Object.assign(document.createElement('script'), {
      textContent: 'window.ran = true',
    });
    document.body.append(script);
    const results = {
      node: [typeof require, typeof process],
      inlineScript: Boolean(window.ran),
      fetch: await fetch(url).then(
        () => 'allowed',
        () => 'blocked',
      ),
      popUp: window.open(url),
      notifications: await Notification.requestPermission(),
      refused: [
        await code('constructor', null),
        await code('call', { name: 'refreshSession', input: { body: {} } }),
        await code('call', { name: 'getIncident', input: { params: { id: '..' } } }),
        await code('openWindow', { route: '//elsewhere.test/' }),
        await code('openDownload', { id: '/etc/passwd' }),
      ],
    };
    location.href = url;
    return results;
  }, `http://127.0.0.1:${bait.address().port}/`);
  expect(found).toEqual({
    node: ['undefined', 'undefined'],
    inlineScript: false,
    fetch: 'blocked',
    popUp: null,
    notifications: 'denied',
    refused: ['forbidden', 'invalid', 'invalid', 'invalid', 'invalid'],
  });

  const contents = await inMain(({ webContents }) =>
    webContents
      .getAllWebContents()
      .map((it) => ({ url: it.getURL(), ...it.getLastWebPreferences() })),
  );
  expect(contents).toMatchObject([
    { url: expect.stringMatching(/^app:\/\/picket\//), sandbox: true, contextIsolation: true },
  ]);

  // A page of another origin is refused even if it has somehow been given the bridge.
  const foreign = await inMain(async ({ BrowserWindow }, preload) => {
    const window = new BrowserWindow({
      show: false,
      webPreferences: { preload, partition: 'other' },
    });
    await window.loadURL('data:text/html,foreign');
    return window.webContents.executeJavaScript("picket.invoke('getState', null).catch(String)");
  }, path.resolve('dist/preload/preload.cjs'));
  expect(foreign).toContain('may not use the bridge');
  expect([requests, app.windows().length]).toEqual([0, 2]);
  bait.close();
});

test('the microphone and the camera each open only once the user has agreed', async ({
  desktop,
}) => {
  const { page, inMain } = await desktop.launch(
    {},
    { args: ['--use-fake-device-for-media-stream'] },
  );
  await expect(button(page, /Explore sample data/)).toBeVisible();
  await inMain(({ dialog }) => {
    globalThis.asked = [];
    dialog.showMessageBox = async (_, { message }) => {
      globalThis.asked.push(message);
      return { response: message.includes('microphone') ? 0 : 1 };
    };
  });
  const open = (wanted) =>
    page.evaluate(
      (it) =>
        navigator.mediaDevices.getUserMedia(it).then(
          () => 'open',
          ({ name }) => name,
        ),
      wanted,
    );
  expect([
    await open({ audio: true }),
    await open({ audio: true }),
    await open({ video: true }),
  ]).toEqual(['open', 'open', 'NotAllowedError']);
  expect(await inMain(() => globalThis.asked)).toEqual([
    'Let Picket use the microphone?',
    'Let Picket use the camera?',
  ]);
});

test('a crashed server comes back with the session intact, and a killed app leaves none', async ({
  desktop,
}) => {
  const { page, child } = await exploring(desktop);
  await cell(page, 'VPN access offered for sale').click();
  await page.getByLabel('Comment').fill('Typed before the crash');
  const crashed = desktop.owner().pid;
  process.kill(crashed, 'SIGKILL');
  await choose(page, 'Set status', 'Acknowledged');
  await expect(page.getByRole('region', { name: 'Activity' })).toContainText(
    'from Open to Acknowledged',
  );
  await expect(control(page, 'Set status')).toContainText('Acknowledged');
  await expect(page.getByLabel('Comment')).toHaveValue('Typed before the crash');

  const { pid } = desktop.owner();
  expect(pid).not.toBe(crashed);
  child.kill('SIGKILL');
  await expect.poll(() => isRunning(pid)).toBe(false);
});

test('a crashed window comes back where it was, with its draft, and says so', async ({
  desktop,
}) => {
  const { page, inMain } = await exploring(desktop);
  await cell(page, 'VPN access offered for sale').click();
  await page.getByLabel('Comment').fill('Typed before the crash');
  await expect
    .poll(() =>
      page.evaluate(async () => JSON.stringify(await window.picket.invoke('getDrafts', null))),
    )
    .toContain('Typed before');
  await inMain(({ webContents }) =>
    process.kill(webContents.getAllWebContents()[0].getOSProcessId(), 'SIGKILL'),
  );
  // Playwright lets go of a page that has crashed.
  const shown = () =>
    inMain(({ webContents }) =>
      Promise.race([
        webContents
          .getAllWebContents()[0]
          .executeJavaScript("document.body.innerText + document.querySelector('textarea')?.value"),
        new Promise((resolve) => setTimeout(resolve, 1000, '')),
      ]).catch(String),
    );
  await expect
    .poll(shown)
    .toMatch(/This window stopped, and has been reloaded[^]*Typed before the crash/);
});

test('a locked keychain is told of, and loses nothing that it held', async ({ desktop }) => {
  await init([], desktop.env);
  let { page, quit } = await desktop.launch();
  await signIn(page);
  await expect.poll(desktop.keychain).toContain('pkr_');
  await quit();

  desktop.lockKeychain();
  ({ page, quit } = await desktop.launch());
  await expect(button(page, 'Sign in')).toBeVisible({ timeout: 40_000 });
  await signIn(page);
  await expect(page.getByText('The keychain is locked or missing')).toBeVisible({
    timeout: 40_000,
  });
  await quit();

  await desktop.unlockKeychain();
  ({ page } = await desktop.launch());
  await expect(page.getByRole('navigation', { name: 'Pages' })).toBeVisible();
  await expect(page.getByText('The keychain is locked')).toBeHidden();
});

test('a local server that cannot start is named with its cause, and another can be chosen', async ({
  desktop,
}) => {
  const { page } = await desktop.launch({ PICKET_NODE: '/no/such/node' });
  await expect(page.getByRole('alert')).toContainText('The server could not be started');
  await scan(page);
  await button(page, 'Connect to a server…').click();
  await expect(page.getByLabel('Server address')).toBeFocused();
});

test.describe('with no keychain', () => {
  test.use({ hasKeychain: false });

  test('the user is told, and the session ends with the app', async ({ desktop }) => {
    await init([], desktop.env);
    const { page, quit } = await desktop.launch();
    await signIn(page);
    await expect(page.getByText('The keychain is locked or missing')).toBeVisible();
    await scan(page);
    await quit();
    await expect(button((await desktop.launch()).page, 'Sign in')).toBeVisible();
  });
});
