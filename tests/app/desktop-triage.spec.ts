import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { printAppLink } from '../../src-shared/host/links.ts';
import { init, OWNER, picket, serve } from '../support/programs.ts';
import { test, watchNotifications } from './desktop.ts';
import { button, cell, control, list, navigation, scan, signIn, watchErrors } from './journey.ts';

/** Findings that each open an incident of their own, numbered from `first`. */
async function importFindings(desktop, place, first, total, magnitude = 'medium') {
  const rows = Array.from(
    { length: total },
    (_, at) => `web-apps,Exposed panel ${first + at},${magnitude},h${first + at}.example`,
  );
  const file = path.join(desktop.env.HOME, `${first}.csv`);
  fs.writeFileSync(file, ['module,title,magnitude,host', ...rows].join('\n'));
  expect((await picket(['import', file, ...place], desktop.env)).status).toBe(0);
}

function clientOf(url, access_token) {
  const call = createApi(
    createHttpSend(() => url),
    { tokens: { access_token } },
  );
  return {
    call,
    incidents: async () =>
      (await call('listIncidents', { body: { limit: 100, order_by: 'asc' } })).items,
    /** What people did to an incident, the earliest first. */
    history: async ({ incident_id: id }) =>
      (await call('listIncidentActivity', { params: { id }, query: {} })).items
        .filter(({ user_id }) => user_id)
        .map(({ comment, details }) => comment ?? details.new)
        .toReversed(),
  };
}

async function pick(page, key, name, typed) {
  await page.keyboard.press(key);
  await expect(page.getByLabel(`Filter: ${name}`)).toBeFocused();
  await page.keyboard.type(typed);
  await page.keyboard.press('Enter');
  await expect(page.getByLabel(`Filter: ${name}`)).toHaveCount(0);
}

async function comment(page, text) {
  const box = page.getByLabel('Comment', { exact: true });
  await page.keyboard.press('c');
  await expect(box).toBeFocused();
  await page.keyboard.insertText(text);
  await page.keyboard.press('Control+Enter');
  await expect(box).toHaveValue('');
}

const showing = (page, number) =>
  expect(page.getByRole('article', { name: `INC-${number}`, exact: true })).toBeVisible();
const windowOpenedBy = async (app, action) =>
  (await Promise.all([app.waitForEvent('window'), action()]))[0];

test('twenty incidents are triaged by keyboard alone, across two windows', async ({ desktop }) => {
  const { api_token, org_id } = await init([], desktop.env);
  await importFindings(desktop, [], 1, 20);
  const { page, quit, ...launched } = await desktop.launch();
  let { app, inMain } = launched;
  const errors = watchErrors(page);
  await page.getByLabel('E-mail').pressSequentially(OWNER.email);
  await page.keyboard.press('Tab');
  await page.keyboard.type(OWNER.password);
  await page.keyboard.press('Enter');
  await expect(page).toHaveTitle('Overview · Acme | Picket');
  await expect(navigation(page).getByRole('link', { name: /^Incidents/ })).toBeVisible();
  await page.keyboard.press('Alt+1');
  await expect(list(page).getByText('20 incidents')).toBeVisible();
  await page.keyboard.press('j');
  const detail = await windowOpenedBy(app, () => page.keyboard.press('f'));
  const client = clientOf(desktop.owner().url, api_token);
  const expected = [];

  await test.step('the detail window follows the list, and moves it', async () => {
    for (let number = 20; number >= 1; number -= 1) {
      await showing(detail, number);
      const [key, name, typed, value] = [
        ['s', 'Set status', 'ack', 'Acknowledged'],
        ['p', 'Set priority', '2', 'P2'],
        ['a', 'Set assignee', 'me', OWNER.email],
      ][number % 3];
      await pick(detail, key, name, typed);
      if (number % 5 === 0) await comment(detail, `Looked at number ${number}`);
      expected.unshift([value, ...(number % 5 === 0 ? [`Looked at number ${number}`] : [])]);
      await (number % 2 ? detail : page).keyboard.press('j');
    }
    await expect(cell(page, 'Acknowledged')).toHaveCount(6);
    await expect(detail).toHaveTitle('INC-1 Exposed panel 1 · Acme | Picket');
    const incidents = await client.incidents();
    await expect.poll(() => Promise.all(incidents.map(client.history))).toEqual(expected);
  });

  await test.step('a P0 is announced and opens on a click, and a flood is announced once', async () => {
    const shown = await watchNotifications(inMain);
    await importFindings(desktop, [], 21, 1, 'high');
    await expect
      .poll(shown.all)
      .toEqual([{ title: 'Acme · New P0: INC-21', body: 'Exposed panel 21' }]);
    await expect.poll(shown.badge).toBe(1);
    const opened = await windowOpenedBy(app, () => shown.click(0));
    await showing(opened, 21);
    await expect.poll(shown.badge).toBe(0);
    await opened.close();

    await importFindings(desktop, [], 22, 1500, 'high');
    await page.keyboard.press('Control+Shift+b');
    await expect(
      page.getByRole('region', { name: 'Notifications' }).getByRole('listitem').first(),
    ).toContainText(/New P0: 1,50[01] incidents/);
    expect((await shown.all()).length).toBeLessThanOrEqual(2);
    expect(errors).toEqual([]);
  });

  const [first, second] = await client.incidents();
  const linkTo = ({ incident_id }, server = null) =>
    printAppLink({ server, route: `/incidents/${incident_id}?org=${org_id}` });

  await test.step('the windows come back on a screen that exists, beside the link that started the app', async () => {
    await quit();
    const settings = JSON.parse(desktop.settings());
    settings.windows.local[1].bounds = { x: 2500, y: 100, width: 700, height: 800 };
    fs.writeFileSync(desktop.settingsFile, JSON.stringify(settings));
    ({ app, inMain } = await desktop.launch({}, { args: [linkTo(second)] }));
    const titles = async () =>
      (
        await inMain(({ BrowserWindow }) =>
          BrowserWindow.getAllWindows().map((it) => it.getTitle()),
        )
      ).sort();
    await expect
      .poll(titles)
      .toEqual([
        expect.stringMatching(/^INC-1 /),
        expect.stringMatching(/^INC-2 /),
        'Incidents · Acme | Picket',
      ]);
    const edges = await inMain(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows().map((it) => it.getBounds().x + it.getBounds().width),
    );
    expect(Math.max(...edges)).toBeLessThanOrEqual(1920);
  });

  await test.step("a running app opens a link, and not another server's", async () => {
    await inMain(
      ({ dialog }) =>
        void (dialog.showMessageBox = async ({ detail }) => void (globalThis.said = detail)),
    );
    await inMain(
      ({ app: it }, link) => it.emit('open-url', { preventDefault() {} }, link),
      linkTo(first, 'https://other.example'),
    );
    await expect.poll(() => inMain(() => globalThis.said)).toContain('not one of your servers');
    expect(app.windows()).toHaveLength(3);
    const entry = path.join(desktop.env.XDG_DATA_HOME, 'applications', 'picket-links.desktop');
    expect(fs.readFileSync(entry, 'utf8')).toContain('"--" %u\nMimeType=x-scheme-handler/picket;');
    await showing(await windowOpenedBy(app, () => desktop.startAgain([linkTo(first)])), 1);
  });
});

test('edits made while the server is away outlive a time-out and a restart, and are applied once', async ({
  desktop,
}) => {
  const place = ['--data', path.join(desktop.env.HOME, 'team')];
  const { api_token } = await init(place);
  await importFindings(desktop, place, 1, 3);
  let team = await serve(place);
  const { port } = new URL(team.url);
  const { app, inMain, ...launched } = await desktop.launch();
  let { page, quit } = launched;
  try {
    await test.step('the app connects to a team server', async () => {
      await button(page, /Connect to a team server/).click();
      await page.getByLabel('Server address').fill('http://team.example');
      await button(page, 'Connect').click();
      await expect(page.getByRole('alert')).toContainText('must be reached by https://');
      await scan(page);
      await page.getByLabel('Server address').fill(team.url);
      await button(page, 'Connect').click();
      await signIn(page);
      await expect(page).toHaveTitle('Overview · Acme | Picket');
      await expect(navigation(page).getByRole('link', { name: /^Incidents/ })).toBeVisible();
      await page.keyboard.press('Alt+1');
      for (const number of [2, 3]) {
        await cell(page, `Exposed panel ${number}`).click();
        await showing(page, number);
        await expect(page.getByText('opened the incident')).toBeVisible();
      }
    });

    await test.step('without it, edits wait, and every window shows them', async () => {
      const second = await windowOpenedBy(app, () => page.keyboard.press('Shift+Enter'));
      await showing(second, 3);
      await team.stop();
      await expect(
        page.getByText('The server cannot be reached. What you see is from'),
      ).toBeVisible();
      await pick(page, 's', 'Set status', 'ack');
      await pick(page, 's', 'Set status', 'in prog');
      await pick(page, 'a', 'Set assignee', 'me');
      await comment(page, 'Written while offline');
      await page.keyboard.press('j');
      await showing(page, 2);
      await pick(page, 'p', 'Set priority', '0');
      await page.getByLabel('Comment', { exact: true }).fill('Half a thought');
      await expect(control(second, 'Set status')).toContainText('In progress');
      await expect(button(second, '5 unsent')).toBeVisible();
      await scan(second);
      await second.close();
    });

    await test.step('a time-out locks the window, and the password unlocks it', async () => {
      await inMain(({ powerMonitor }) => {
        const { now } = Date;
        Date.now = () => now() + 60 * 60_000;
        powerMonitor.emit('resume');
      });
      const lock = page.getByRole('dialog', { name: 'Picket is locked' });
      await lock.getByLabel('Password').fill(OWNER.password);
      await page.keyboard.press('Enter');
      await expect(lock).toHaveCount(0);
    });

    await test.step('after a restart the list, the edits and the draft are there', async () => {
      await quit();
      ({ page, quit } = await desktop.launch());
      await expect(cell(page, 'In progress')).toBeVisible();
      await expect(page.getByLabel('Comment', { exact: true })).toHaveValue('Half a thought');
      await expect(page.getByText('What you see is from')).toBeVisible();
      await button(page, '5 unsent').click();
      await expect(page.getByRole('region', { name: 'Outbox' })).toContainText(
        'Written while offline',
      );
      await scan(page);
      await page.keyboard.press('Escape');
    });

    await test.step("with the server back each is applied once, and a colleague's is not overwritten", async () => {
      team = await serve(place);
      const elsewhere = clientOf(team.url, api_token);
      const [, two, three] = await elsewhere.incidents();
      await elsewhere.call('editIncident', {
        params: { id: two.incident_id },
        body: { revision: two.revision, priority: 2 },
      });
      await team.stop();
      team = await serve(place, port);
      const client = clientOf(team.url, api_token);

      const activity = page.getByRole('region', { name: 'Activity' });
      await expect(activity).toContainText('Theirs: P2. Yours: P0.');
      await scan(page);
      await expect(control(page, 'Set priority')).toContainText('P2');
      await expect(page.getByText('What you see is from')).toHaveCount(0);
      expect(await client.history(three)).toEqual([
        'Acknowledged',
        'In progress',
        OWNER.email,
        'Written while offline',
      ]);
      await button(activity, 'Apply mine').click();
      await expect.poll(() => client.history(two)).toEqual(['P2', 'P0']);
      await expect(button(page, /unsent$/)).toHaveCount(0);
    });

    await test.step('logging out warns of the draft, and leaves nothing to read offline', async () => {
      await button(page, OWNER.email).click();
      await page.getByRole('menuitem', { name: 'Log out' }).click();
      await expect(page.getByRole('alertdialog')).toContainText('You have 1 draft.');
      await button(page, 'Log out').click();
      await expect(button(page, 'Sign in')).toBeVisible();
      await quit();
    });
  } finally {
    await team.stop();
  }
  ({ page } = await desktop.launch());
  await expect(page.getByRole('alert')).toContainText('the connection was refused');
  await button(page, /^Use the local workspace/).click();
  await expect(button(page, /Create a local workspace/)).toBeVisible();
});
