import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { init, ROOT, scratchFolder, serve, start } from '../support/programs.ts';
import { test } from './browser.ts';
import { button, explore, link, list, navigation, signIn, watchErrors } from './journey.ts';

test('a slow page shows the loading bar, and a failed one says so inside the frame', async ({
  page,
  server,
}) => {
  // The release notes wait for the test, and are then refused.
  await page.addInitScript(() => {
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (message) {
      if (message?.input?.name !== 'listReleaseNotes') return post.call(this, message);
      window.refuse = () =>
        post.call(this, { ...message, input: { ...message.input, input: { query: { page: 0 } } } });
    };
  });
  await explore(page, server);
  await button(page, 'Sample Analyst').click();
  await page.getByRole('menuitem', { name: 'Release notes' }).click();
  await expect(page.getByRole('progressbar', { name: 'Fetching' })).toBeVisible();
  await page.evaluate(() => window.refuse());
  await expect(page.getByText('Failed to fetch release notes')).toBeVisible();
  await expect(page.getByRole('progressbar', { name: 'Fetching' })).toHaveCount(0);

  const errors = watchErrors(page);
  await page.route('**/static/ProfilePage-*', (route) => route.abort());
  await page.goto(`${server.url}/settings/profile`);
  await expect(page.getByText('Something went wrong')).toBeVisible();
  await expect(page.getByText('Please try again later')).toBeVisible();
  expect(errors.join()).toContain('Failed to fetch dynamically imported module');
  await link(navigation(page), 'Assets').click();
  await expect(page).toHaveTitle(/^Assets · .+ \| Picket$/);
});

test('the list works before its panes and dialogs have come, and if they never do', async ({
  page,
  server,
}) => {
  await explore(page, server);
  const held = [];
  await page.route('**/static/later-*', (route) => held.push(route));
  await page.reload();
  await expect(list(page).getByText('34 incidents')).toBeVisible();
  await page.keyboard.type('jx');
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText('1 selected');
  await button(page, 'Download').click();
  await page.getByRole('menuitem', { name: 'More options…' }).click();
  await expect(page.getByRole('dialog', { name: 'Loading' })).toBeVisible();
  await page.keyboard.press('x');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  const failed = page.waitForEvent('requestfailed');
  await Promise.all([failed, ...held.map((route) => route.abort())]);
  await page.keyboard.type('jx');
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText('2 selected');

  await page.route('**/static/later-*', (route) => route.abort());
  await button(page, 'Download').click();
  await page.getByRole('menuitem', { name: 'More options…' }).click();
  await expect(page.getByRole('dialog')).toContainText('Something went wrong');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.locator('.grid-cell time').first().click();
  await expect(page.getByText('Something went wrong')).toBeVisible();
  await expect(list(page).getByText('34 incidents')).toBeVisible();
  await page.unrouteAll();
  await button(page, 'Reload').click();
  await expect(page.getByRole('article')).toBeVisible();
});

test('a page that outlives an upgrade of its server offers to refresh', async ({ page }) => {
  const folder = scratchFolder();
  const place = ['--data', path.join(folder, 'workspace')];
  await init(place);
  let server = await serve(place);
  try {
    await page.goto(server.url);
    await signIn(page);
    await expect(page.getByText('No incidents yet')).toBeVisible();
    await server.stop();

    await navigation(page).getByRole('link', { name: 'Imports' }).click();
    await expect(page.getByText('It needs the server, which is not answering.')).toBeVisible();
    await expect(button(page, 'Reload')).toHaveCount(0);

    fs.cpSync(path.join(ROOT, 'dist'), path.join(folder, 'dist'), { recursive: true });
    fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(folder, 'node_modules'));
    fs.writeFileSync(path.join(folder, 'package.json'), '{"type":"module","version":"99.0.0"}');
    const command = path.join(folder, 'dist/server/main.js');
    server = start(process.execPath, [
      command,
      'serve',
      '--port',
      new URL(server.url).port,
      ...place,
    ]);
    const prompt = page.getByRole('alertdialog').filter({ hasText: 'A new version of Picket' });
    await expect(prompt).toBeVisible({ timeout: 30_000 });
    await Promise.all([page.waitForEvent('load'), button(prompt, 'Refresh').click()]);
    // The copy's pages are still the old ones, so it asks again.
    await button(prompt, 'Later').click();
    await expect(prompt).toHaveCount(0);
  } finally {
    await server.stop();
    fs.rmSync(folder, { recursive: true });
  }
});
