import fs from 'node:fs';
import { expect } from '@playwright/test';
import { kevFile, rss } from '../support/intel.ts';
import { listenForRequests } from '../support/receiver.ts';
import { test } from './browser.ts';
import {
  button,
  cell,
  choose,
  control,
  createWorkspace,
  drop,
  explore,
  link,
  navigation,
  scan,
  watchErrors,
} from './journey.ts';

const part = (page, name) => page.getByRole('region', { name });
const dialog = (page) => page.getByRole('dialog');

async function importFile(page, name, text, outcome) {
  await drop(page, name, text);
  await button(dialog(page), /^Import/).click();
  await expect(dialog(page).getByRole('status')).toHaveText(outcome);
  await page.keyboard.press('Escape');
}

async function saved(page, start) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return fs.readFileSync(await download.path(), 'utf8');
}

test('a KEV import raises an incident on a known host, and closing it lowers the expected loss', async ({
  page,
  server,
}) => {
  const errors = watchErrors(page);
  await page.goto(server.setUpLink);
  await createWorkspace(page);
  const expectedLoss = async () => {
    await page.goto(`${server.url}/nexus`);
    return Number(
      (await page.locator('.loss-figures dd').first().textContent()).replace(/\D/g, ''),
    );
  };
  await link(navigation(page), 'Assets').click();
  await button(page, /^Add/).first().click();
  await dialog(page).getByRole('textbox').first().fill('acme.example');
  await page.keyboard.press('Enter');
  await expect(cell(page, 'acme.example')).toBeVisible();
  await page.goto(`${server.url}/gti`);
  await expect(page.getByText('No intelligence yet')).toBeVisible();
  await scan(page);
  const finding =
    'module,title,magnitude,host,cves\nweb-apps,An old gateway,low,vpn.acme.example,CVE-2099-0001\n';
  await importFile(page, 'findings.csv', finding, 'Imported 1 event and 1 incident.');
  const before = await expectedLoss();

  await page.goto(`${server.url}/gti`);
  await expect(page.getByText('No intelligence yet')).toBeVisible();
  const catalogue = kevFile({}, { cveID: 'CVE-2099-0002', product: 'Elsewhere' });
  await importFile(page, 'kev.json', catalogue, 'Imported 2 intelligence records and 1 incident.');
  await expect(part(page, 'About you')).toContainText(
    /CVE-2099-0001 is in CISA's catalogue.*reports it on vpn/,
  );
  await scan(page);
  await link(page, 'Open the event').click();
  await expect(page.getByRole('article')).toContainText(/Known to be exploitedAssetsacme\.example/);
  await scan(page);
  await link(page.getByRole('article'), 'CVE-2099-0001').click();
  await expect(part(page, 'Why it is about you')).toContainText('An old gateway');
  await scan(page);
  const exposed = await expectedLoss();
  expect(exposed).toBeGreaterThan(before);

  await link(navigation(page), /^Incidents/).click();
  await button(page, 'Download').click();
  await page.getByRole('menuitem', { name: /^STIX/ }).click();
  const { objects } = JSON.parse(await saved(page, () => button(dialog(page), 'Export').click()));
  expect(objects.filter(({ type }) => type === 'incident')).toHaveLength(2);
  await cell(page, 'Known-exploited CVE-2099-0001').click();
  await expect(control(page, 'Set priority')).toContainText('P0');
  await choose(page, 'Set status', 'Resolved');
  await expect(link(navigation(page), /^Incidents/)).toHaveText(/Incidents\s+1$/);
  await expect.poll(expectedLoss).toBe(before);
  expect(errors).toEqual([]);
});

test('an analyst reads the feeds, follows an actor, writes a report and exports indicators', async ({
  page,
  server,
}) => {
  const errors = watchErrors(page);
  await explore(page, server);
  await page.goto(`${server.url}/gti`);
  await expect(part(page, 'Most active')).toContainText('Example Heron');
  await scan(page);
  await link(navigation(page), 'Threat feeds').click();
  const menus = page.getByRole('navigation', { name: 'Feed menus' });
  await expect(menus.getByRole('link')).toHaveText([
    'All',
    'Dark web',
    'Hacktivism',
    'Ransomware',
    'CVE',
    'News',
  ]);
  await link(menus, 'Ransomware').click();
  await choose(page, 'Published', 'Custom…');
  await dialog(page).getByLabel('First day').fill('2020-01-01');
  await dialog(page).getByLabel('Last day').fill('2020-12-31');
  await button(dialog(page), 'Show').click();
  await expect(control(page, 'Published')).toContainText('2020-01-01 to 2020-12-31');
  await expect(page.getByText('0 feed items')).toBeVisible();
  await choose(page, 'Published', 'Last 7 days');
  await expect(page.getByText('2 feed items')).toBeVisible();
  await button(page, 'E-mail frequency…').click();
  await dialog(page).getByLabel('Ransomware').selectOption('Weekly');
  await scan(page);
  await page.reload();
  await button(page, 'E-mail frequency…').click();
  await expect(dialog(page).getByLabel('Ransomware')).toHaveValue('weekly');
  await button(dialog(page), 'Close').click();
  await cell(page, 'freight').click();
  await expect(part(page, 'Actors')).toBeVisible();
  await scan(page);

  await link(part(page, 'Actors'), 'Example Heron').click();
  await expect(part(page, 'Initial attack vectors')).toContainText('Phishing');
  await expect(part(page, 'Exploited vulnerabilities')).toContainText('CVE-2099-0001');
  await scan(page);
  await link(page, 'Full page').click();
  await expect(page.getByRole('group', { name: 'Impact' })).toContainText('T1486');
  await scan(page);
  await link(part(page, 'Malware and tools'), 'ExampleLocker').click();
  await expect(part(page, 'Actors')).toContainText('Example Shrike');

  await link(navigation(page), 'Techniques').click();
  await expect(cell(page, 'T1486')).toBeVisible();
  await choose(page, 'Tactic', 'Initial access');
  await expect(cell(page, 'T1486')).toBeHidden();
  await cell(page, 'Phishing').click();
  await expect(part(page, 'Actors')).toContainText('Example Heron');
  await scan(page);

  await link(navigation(page), 'Research reports').click();
  await button(page, 'Write or upload a report').click();
  await page.getByLabel('Text').fill('**Patch** CVE-2099-0002 first.');
  await button(page, 'Save').click();
  await expect(page.getByText('A report needs a title')).toBeVisible();
  await page.reload();
  await expect(page.getByLabel('Text')).toHaveValue(/Patch/);
  await page.getByLabel('Title').fill('Our view');
  await page
    .getByLabel(/^Document/)
    .setInputFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Notes') });
  await scan(page);
  await button(page, 'Save').click();
  await expect(part(page, 'Vulnerabilities')).toContainText('Example Mail');
  await scan(page);
  expect(await saved(page, () => button(page, 'notes.txt').click())).toBe('Notes');
  await button(page, 'Edit').click();
  await page.getByLabel('Text').fill('Second thoughts');
  await button(page, 'Discard').click();
  await button(page, 'Edit').click();
  await expect(page.getByLabel('Text')).toHaveValue(/Patch/);
  await page.getByLabel('Title').fill('Our later view');
  await button(page, 'Save').click();
  await button(page.getByRole('article', { name: 'Our later view' }), 'Delete…').click();
  await button(page, 'Delete').click();
  await expect(page.getByText('1 research report')).toBeVisible();

  await link(navigation(page), 'Indicators').click();
  await expect(page.getByText('4 indicators')).toBeVisible();
  await page.getByLabel('Search', { exact: true }).fill('heron[.]test');
  await expect(page.getByText('2 indicators')).toBeVisible();
  await cell(page, 'agent').click();
  await expect(part(page, 'Feed items and reports')).toContainText('How Example Heron gets in');
  // A toast that is fading out has too little contrast.
  await expect(page.locator('.bp6-toast')).toHaveCount(0);
  await scan(page);
  await button(page, 'Export…').click();
  await dialog(page).getByLabel('Format').selectOption('CSV');
  const table = await saved(page, () => button(dialog(page), 'Export').click());
  expect(table.match(/heron\.test.*TLP:GREEN/g)).toHaveLength(2);
  expect(errors).toEqual([]);
});

test('a feed says why it failed, and works once that is mended', async ({ page, server }) => {
  const site = await listenForRequests(({ headers }) =>
    headers.authorization === 'Bearer a-token'
      ? { body: rss('A story', 'Another') }
      : { status: 401 },
  );
  await page.goto(server.setUpLink);
  await createWorkspace(page);
  await page.goto(`${server.url}/provider/server`);
  await page.getByLabel('Addresses and ranges').fill('127.0.0.1');
  await button(
    page.locator('form', { has: page.getByLabel('Addresses and ranges') }),
    'Save',
  ).click();
  await expect(page.locator('.bp6-toast')).toBeVisible();

  await page.goto(`${server.url}/gti/configurations`);
  await expect(page.getByLabel('CISA KEV', { exact: true })).not.toBeChecked();
  await button(page, 'Add a feed…').click();
  await dialog(page).getByLabel('Name').fill('Our wire');
  await dialog(page).getByLabel('Address').fill('not an address');
  await button(page, 'Add and fetch').click();
  await expect(page.getByText('Enter an http or https address')).toBeVisible();
  await scan(page);
  await dialog(page).getByLabel('Address').fill(`${site.url}/rss`);
  await button(page, 'Add and fetch').click();
  const own = page.getByRole('table', { name: 'Your feeds' });
  await expect(own).toContainText('answered 401');
  await scan(page);
  await button(own, 'Credential…').click();
  await dialog(page)
    .getByLabel(/^Token/)
    .fill('a-token');
  await button(dialog(page), 'Save').click();
  await expect(own).toContainText('2 read, 2 new');
  await button(own, 'Fetch now').click();
  await expect(own).toContainText('2 read, 0 new');
  await page.goto(`${server.url}/gti/threat-feeds/news`);
  await expect(cell(page, 'A story')).toBeVisible();
  await site.stop();
});
