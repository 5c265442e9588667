/** The steps of an analyst's first day. The desktop and the browser both go through them. */
import { readFileSync } from 'node:fs';
import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { pdfText, workbookSheets } from '../support/documents.ts';
import { fixture, OWNER, picket } from '../support/programs.ts';

export const list = (page) => page.getByRole('region', { name: 'List of incidents' });
export const cell = (page, text) =>
  page.locator('.bp6-table-quadrant-main .grid-cell', { hasText: text });
export const link = (scope, name) =>
  scope.getByRole('link', { name, exact: typeof name === 'string' });
export const button = (scope, name) =>
  scope.getByRole('button', { name, exact: typeof name === 'string' });
export const control = (page, name) => button(page, new RegExp(`^${name}:`));

export async function choose(page, name, option) {
  await control(page, name).click();
  await page.getByRole('option', { name: option }).click();
}

export const navigation = (page) => page.getByRole('navigation', { name: 'Pages' });

export async function goToSetting(page, name) {
  const entry = link(page.getByRole('navigation', { name: 'Settings' }), name);
  await entry.click();
  await expect(entry).toHaveAttribute('aria-current', 'page');
}

export async function seriousViolations(page, within = 'html') {
  // A toast that happened to be fading, or a button changing colour, would be measured half way.
  await page.evaluate(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`* { transition: none !important }
      .bp6-toast { opacity: 1 !important; filter: none !important; transform: none !important }`);
    document.adoptedStyleSheets = [sheet];
  });
  const { violations } = await new AxeBuilder({ page }).include(within).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  return serious.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html, any }) => `${id}: ${html} ${any[0]?.message ?? ''}`),
  );
}

export async function scan(page) {
  expect(await seriousViolations(page)).toEqual([]);
}

export async function explore(page, server) {
  await page.goto(server.setUpLink);
  await button(page, /Explore sample data/).click();
  await expect(list(page).getByText('34 incidents')).toBeVisible();
  await expect(page.getByText('every finding here are fictional')).toBeVisible();
}

export async function createWorkspace(page) {
  await button(page, /Create a local workspace/).click();
  await page.getByLabel('Organisation').fill('Acme');
  await page.getByLabel('First name').fill('Day');
  await page.getByLabel('Last name').fill('Shift');
  await page.getByLabel('E-mail').fill(OWNER.email);
  await page.getByLabel('Password', { exact: true }).fill('lower-case-only');
  await button(page, 'Create workspace').click();
  await expect(page.getByText('A password needs a digit')).toBeVisible();
  await page.getByLabel('Password', { exact: true }).fill(OWNER.password);
  await page.getByLabel('Confirm password').fill(OWNER.password);
  await button(page, 'Create workspace').click();
  await expect(page.getByText('No incidents yet')).toBeVisible();
}

export async function signIn(page, password = OWNER.password) {
  await page.getByLabel('E-mail').fill(OWNER.email);
  await page.getByLabel('Password').fill(password);
  await button(page, 'Sign in').click();
}

export async function drop(page, name, text = readFileSync(fixture(name), 'utf8')) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [name, text],
  );
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
  return page.getByRole('dialog');
}

export async function importFiles(page) {
  await navigation(page)
    .getByRole('link', { name: /^Incidents/ })
    .click();
  const files = [
    ['nuclei.jsonl', 'Apache path traversal', '5 events', '3 incidents'],
    ['nmap.xml', 'Open port 3389/tcp', '3 events', '2 incidents'],
  ];
  for (const [name, previewed, events, incidents] of files) {
    const dialog = await drop(page, name);
    await expect(dialog.getByRole('table', { name: 'Preview' })).toContainText(previewed);
    await button(dialog, `Import ${events}`).click();
    await expect(dialog.getByText(`Imported ${events} and ${incidents}.`)).toBeVisible();
    await dialog.getByText('Close', { exact: true }).click();
  }
  await expect(list(page).getByText('5 incidents')).toBeVisible();
}

export async function importFromCommandLine(page, place, env) {
  await page.mouse.move(0, 0);
  const { status, stdout } = await picket(
    ['import', fixture('events.csv'), '--json', ...place],
    env,
  );
  expect([status, JSON.parse(stdout).created]).toEqual([0, 4]);
  await expect(cell(page, 'Fake sign-in page')).toBeVisible();
  await expect(page.getByRole('group', { name: 'Priority counts' })).toHaveText(
    /P0 3\s*P1 3\s*P2 2/,
  );
}

export async function triage(page) {
  const titles = page.locator('.bp6-table-quadrant-main .bp6-table-cell.bp6-table-cell-col-3');
  await button(page.locator('.bp6-table-quadrant-top'), 'Title').click();
  await expect(titles.first()).toHaveText('Accounts in a password list');

  await page.keyboard.press('/');
  await page.keyboard.type('shop[.]acme');
  await page.keyboard.press('Enter');
  await expect(titles).toHaveText(['Git configuration is readable']);
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');

  const pane = page.getByRole('article', { name: 'INC-1' });
  await button(pane, /example\/\.git\/config/).click();
  const evidence = pane.getByRole('region', { name: 'Evidence' });
  await expect(evidence).toContainText('hxxps://shop[.]acme[.]example/.git/config');
  await expect(evidence).toContainText('<img src=x onerror=alert(1)>');
  await expect(evidence.locator('a[href]:not([href^="/events/"]), img')).toHaveCount(0);

  for (const [key, typed, name, shown] of [
    ['a', 'day', 'Set assignee', 'Day Shift'],
    ['s', 'in prog', 'Set status', 'In progress'],
    ['p', '0', 'Set priority', 'P0'],
  ]) {
    await page.keyboard.press(key);
    await expect(page.getByLabel(`Filter: ${name}`)).toBeFocused();
    await page.keyboard.type(typed);
    await page.keyboard.press('Enter');
    await expect(control(page, name)).toContainText(shown);
    await expect(page.getByLabel(`Filter: ${name}`)).toHaveCount(0);
  }
  await page.keyboard.press('c');
  await expect(pane.getByLabel('Comment')).toBeFocused();
  await page.keyboard.type('Asked the web team to deny the folder.');
  await page.keyboard.press('Control+Enter');
  const activity = pane.getByRole('region', { name: 'Activity' });
  await expect(activity).toContainText('Asked the web team to deny the folder.');
  await expect(activity).toContainText('changed the priority from P1 to P0');

  await page.getByLabel('Search', { exact: true }).fill('');
  await page.keyboard.press('Enter');
  await choose(page, 'Assign', 'Assigned to me');
  await expect(titles).toHaveText(['Git configuration is readable']);
  await choose(page, 'Assign', 'All');
  await expect(list(page).getByText('8 incidents')).toBeVisible();
}

export async function workInTwoWindows(page, nextWindow) {
  await cell(page, 'Apache path traversal').click();
  await expect(page.getByRole('article', { name: 'INC-2' })).toBeVisible();
  const [second] = await Promise.all([nextWindow(), button(page, 'Open in a window').click()]);
  await expect(second.getByRole('heading', { name: 'Apache path traversal' })).toBeVisible();
  for (const each of [page, second]) await each.evaluate(() => (window.notReloaded = true));

  await choose(second, 'Set status', 'Acknowledged');
  await expect(control(page, 'Set status')).toContainText('Acknowledged');
  await expect(cell(page, 'Acknowledged')).toBeVisible();
  await choose(page, 'Set priority', 'P1');
  await expect(control(second, 'Set priority')).toContainText('P1');
  for (const each of [page, second])
    expect(await each.evaluate(() => window.notReloaded)).toBe(true);
  return second;
}

/** `saved` starts a download by the function that it is given, and gives the file's bytes. */
export async function downloadReports(page, saved) {
  const download = (format) => async () => {
    await button(page, 'Download').click();
    await page.getByRole('menuitem', { name: format }).click();
  };
  const text = pdfText(await saved('pdf', download('PDF')));
  expect(text).toMatch(
    /INC-1 +P0 +Git configuration is readable +shop\.acme\.example +Web apps +In progress +Day Shift +2/,
  );
  expect(text.match(/INC-\d+/g)).toHaveLength(8);

  const [header, ...rows] = (await workbookSheets(await saved('xlsx', download('Excel'))))
    .Incidents;
  expect(header.slice(0, 4)).toEqual(['Incident', 'Priority', 'Title', 'Host']);
  expect(rows).toHaveLength(8);
  expect(rows[1].slice(0, 6)).toEqual([
    'INC-2',
    'P1',
    'Apache path traversal',
    'files.acme.example',
    'CVE',
    'Acknowledged',
  ]);
  await expect(page.getByText('Download Report Successful').first()).toBeVisible();
}

export async function goIdle(page, second) {
  await second.getByLabel('Comment').fill('Half a thought, not yet sent');
  const before = page.url();
  await page.goto(new URL('/provider/sessions', before).href);
  await page.getByLabel('Minutes without activity').fill('0.1');
  await page.keyboard.press('Enter');
  await expect(page.locator('.bp6-toast')).toContainText('saved');
  await page.goto(before);

  const warning = (each) => each.getByRole('alertdialog', { name: 'Are you still there?' });
  for (const each of [page, second]) await expect(warning(each)).toBeVisible({ timeout: 40_000 });
  await button(second, 'Extend session').click();
  for (const each of [page, second]) await expect(warning(each)).toBeHidden();

  for (const each of [page, second]) await expect(warning(each)).toBeVisible();
  await button(page, 'Log out').click();
  for (const each of [page, second]) await expect(button(each, 'Sign in')).toBeVisible();
}

export async function comeBack(page, second) {
  await signIn(page, 'Not-the-password-1');
  await expect(page.getByRole('alert')).toHaveText('The e-mail address or the password is wrong.');
  await signIn(page);
  await expect(second.getByLabel('Comment')).toHaveValue('Half a thought, not yet sent');
}

/** Gathers what a page reports as an error, such as a refusal by the content policy. */
export function watchErrors(page) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return errors;
}

/** Lets scans reach loopback, and trust the authority of the sites there. */
export async function trustLoopback(page, server, authority) {
  await page.goto(`${server.url}/provider/server`);
  for (const [label, text, shown] of [
    ['Addresses and ranges', '127.0.0.1', '127.0.0.1/32'],
    ['Certificates, as PEM', authority.cert, /CN=Root|^Root/],
  ]) {
    await page.getByLabel(label).fill(text);
    await button(page.locator('form', { has: page.getByLabel(label) }), /^Save/).click();
    await expect(page.getByText(shown)).toBeVisible();
  }
}
