import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { APK } from '../support/assets.ts';
import { certify } from '../support/certificates.ts';
import { startClouds, TOKEN } from '../support/clouds.ts';
import { servingLooks } from '../support/looks.ts';
import { startNameServer } from '../support/name-server.ts';
import { startSite } from '../support/sites.ts';
import { test as base } from './browser.ts';
import {
  button,
  cell,
  createWorkspace,
  explore,
  scan,
  signIn,
  trustLoopback,
  watchErrors,
} from './journey.ts';
import { staffed } from './staffed.ts';

const LOOKS = { old: 'parked', staging: 'parked', sso: 'login', pay: 'login', shop: 'shop' };

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern
  internet: async ({}, provide) => {
    const hosts = Object.keys(LOOKS).map((it) => [`${it}.acme.example`, { A: ['127.0.0.1'] }]);
    const names = await startNameServer(Object.fromEntries(hosts));
    const site = await startSite({ '/': servingLooks(LOOKS) });
    const clouds = await startClouds({
      acme: [['cdn.acme.example', 'CNAME', 'edge.hosting.example']],
    });
    await provide({ names, site, clouds });
    await Promise.all([names.stop(), site.stop(), clouds.stop()]);
  },
  serverEnv: ({ internet: { names, clouds } }, provide) =>
    provide({
      ...clouds.env,
      PICKET_NAME_SERVER: names.address,
      PICKET_CHROMIUM: process.env.PICKET_TEST_CHROMIUM,
      PICKET_CHROMIUM_SANDBOX: 'off',
    }),
});

const toast = (page, text) => expect(page.locator('.bp6-toast', { hasText: text })).toBeVisible();
const tab = (page, name) => page.getByRole('tab', { name }).first().click();
const fileOf = (name, content) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

async function upload(page, text) {
  await button(page, 'Bulk upload').click();
  await page.getByLabel('File of assets').setInputFiles(fileOf('assets.csv', text));
  await button(page, 'Upload').click();
}

test('assets of several kinds are added, refused, flagged, disabled and removed', async ({
  page,
  server,
}) => {
  const errors = watchErrors(page);
  await explore(page, server);
  await page.keyboard.press('Alt+3');
  const [dialog, pane] = [page.getByRole('dialog'), page.getByRole('article', { name: 'Asset' })];
  const kinds = page.getByRole('group', { name: 'Kinds of asset' });
  await expect(button(kinds, /^Cloud connectors/)).toHaveCount(0);

  await button(kinds, /^IP addresses/).click();
  await button(page, 'Add asset').click();
  await expect(dialog.getByLabel('Host')).toHaveAttribute('placeholder', 'A public IPv4 address');
  await dialog.getByLabel('Host').fill('mail.acme.example');
  await dialog.getByLabel('Name').fill('n'.repeat(51));
  await button(dialog, 'Add').click();
  await expect(dialog.getByLabel('Name')).toHaveAccessibleDescription('At most 50 characters');
  await button(dialog, 'Cancel').click();

  await button(kinds, /^Watchwords/).click();
  await button(page, 'Add asset').click();
  await dialog.getByLabel('Watchword', { exact: true }).fill('-');
  await button(dialog, 'Add').click();
  await expect(dialog).toContainText('at least two letters');
  await dialog.getByLabel('Watchword', { exact: true }).fill('Jo Chief');
  await scan(page);
  await dialog.getByText('VIP', { exact: true }).click();
  await expect(
    dialog.getByRole('group', { name: 'Looked for in' }).getByRole('checkbox'),
  ).toHaveCount(3);
  await button(dialog, 'Add').click();
  await expect(cell(page, 'VIP')).toBeVisible();

  await button(kinds, /^Mobile apps/).click();
  await button(page, 'Add asset').click();
  await dialog.getByLabel('Package name').fill('example.acme.banking');
  await button(dialog, 'Add').click();
  await expect(dialog).toContainText('needs its package file');
  await dialog.getByLabel('Package file').setInputFiles(fileOf('banking.apk', APK));
  await button(dialog, 'Add').click();
  await cell(page, 'banking.apk').click();
  const saved = page.waitForEvent('download');
  await button(pane, 'Save file').click();
  expect((await saved).suggestedFilename()).toBe('banking.apk.zip');
  expect(readFileSync(await (await saved).path())).toEqual(APK);
  await toast(page, 'Saved banking');
  await expect(page.locator('.bp6-toast')).toHaveCount(0);

  await upload(
    page,
    'Kind,Value,Name\nport,vpn.acme.example:23,\nphone,+44 20 7946 0123,Desk\nbin,12,\nwatchword,jo chief,\n',
  );
  await expect(dialog.getByRole('row')).toHaveText([
    /Line/,
    /Uploaded/,
    /Uploaded/,
    /Invalid.*Min 6 digits/,
    /Duplicate/,
  ]);
  await scan(page);
  await button(dialog, 'Done').click();

  await button(kinds, /^Ports/).click();
  await cell(page, 'vpn.acme.example:23').click();
  await button(pane, 'Edit').click();
  await dialog.getByLabel('Flag').selectOption('Suspicious');
  await button(dialog, 'Save').click();
  await expect(pane.getByText('Suspicious')).toBeVisible();
  await page.keyboard.press('x');
  await button(page, 'Enable').click();
  await toast(page, 'already enabled');
  await button(pane, 'Disable').click();
  await expect(cell(page, 'Disabled')).toBeVisible();
  await button(pane, 'Remove').click();
  await button(page.getByRole('alertdialog'), 'Remove').click();
  await expect(page.getByText('No Ports yet')).toBeVisible();

  await button(kinds, /^All/).click();
  await expect(cell(page, 'Jo Chief')).toBeVisible();
  await cell(page, /^Domain$/)
    .first()
    .click();
  await expect(pane.getByRole('table', { name: 'Events' })).toBeVisible();
  await expect(pane).toContainText('Scheduled scanNone');
  await scan(page);
  await tab(page, 'Activity');
  await expect(cell(page, 'Changed port flag to Suspicious')).toBeVisible();
  const download = page.waitForEvent('download');
  await button(page, 'Download').click();
  await page.getByRole('menuitem', { name: 'Excel' }).click();
  expect((await download).suggestedFilename()).toMatch(/^Asset activity .*\.xlsx$/);
  expect(errors.filter((it) => !/40[049]/.test(it))).toEqual([]);
});

test('web apps are mapped and grouped by their looks, and a connector feeds the review', async ({
  page,
  server,
  internet,
}) => {
  test.setTimeout(180_000);
  await page.goto(server.setUpLink);
  await createWorkspace(page);
  await trustLoopback(page, server, certify('Root', { isAuthority: true }));
  await page.goto(`${server.url}/provider/organisations`);
  await cell(page, 'Acme').first().click();
  await tab(page, 'Account');
  await page.getByText('Cloud connectors', { exact: true }).click();
  await button(page, 'Save').first().click();
  await toast(page, 'Saved');

  await page.goto(`${server.url}/asset-inventory`);
  const { port } = internet.site;
  const rows = Object.keys(LOOKS).map(
    (it) =>
      `,${it}.acme.example,\nport,${it}.acme.example:${port},\nweb app,http://${it}.acme.example:${port},${it}\n`,
  );
  await upload(page, `Kind,Value,Name\n,acme.example,\n${rows.join('')}`);
  await button(page, 'Done').click();
  const dialog = page.getByRole('dialog');
  await button(page, /^Cloud connectors/).click();
  await button(page, 'Add asset').click();
  await dialog.getByLabel('Name').fill('Production DNS');
  await dialog.getByLabel('Service').selectOption('Cloudflare DNS');
  await button(dialog, 'Add').click();
  await expect(dialog.getByLabel('API token')).toHaveAccessibleDescription('Enter the API token');
  await dialog.getByLabel('API token').fill(TOKEN.api_token);
  await button(dialog, 'Add').click();
  await tab(page, 'Discovered');
  await expect(cell(page, 'cdn.acme.example')).toBeVisible();

  await tab(page, 'Web app groups');
  await button(page, 'Take screenshots').click();
  await expect(page.getByRole('img', { name: /^Picture of/ })).toHaveCount(3, { timeout: 120_000 });
  const parked = page.getByRole('region', { name: 'old' });
  await expect(parked.getByRole('listitem')).toHaveCount(2);
  await button(parked, 'Disable').click();
  await dialog.getByText('Disable their subdomains too').click();
  await button(dialog, 'Disable').click();
  await toast(page, 'Disabled 2 web apps and 2 subdomains');
  await expect(dialog).toHaveCount(0);
  await scan(page);

  await page.emulateMedia({ colorScheme: 'dark' });
  await tab(page, 'Map');
  await expect(
    page.getByRole('list', { name: 'Asset tree' }).getByText('Temporarily disabled'),
  ).toHaveCount(2);
  await button(page, /^hxxp.*shop/).click();
  await expect(page.getByRole('article').getByRole('img', { name: /^Picture of/ })).toBeVisible();
  await scan(page);
  await page.keyboard.press('Escape');
  await page.getByText('Graph', { exact: true }).click();
  const node = page
    .getByRole('img', { name: /^Asset graph/ })
    .getByText('pay.acme.example', { exact: true });
  await expect(node).toBeVisible();
  await scan(page);
  await node.click();
  await expect(page.getByRole('article').getByRole('heading')).toHaveText('pay.acme.example');
});

staffed(
  "a subgroup's assets are approved and rejected, and the quota is shown",
  async ({ page, owner }) => {
    const { url, org_id, call, setTerms, alter } = owner;
    await setTerms({ asset_quota: 1 });
    const subgroup = await call('createSubgroup', {
      params: { org_id },
      query: {},
      body: { name: 'Retail' },
    });
    for (const value of ['a.example:22', 'b.example:22'])
      await call('addAsset', { body: { kind: 'port', value } }, { orgId: subgroup.id });
    alter("update assets set state = 'pending', billable = 1");
    await page.goto(`${url}/asset-inventory`);
    await signIn(page);

    await tab(page, 'Approvals');
    await cell(page, 'a.example').click();
    await scan(page);
    await button(page, 'Approve').click();
    await expect(cell(page, 'a.example')).toHaveCount(0);
    await cell(page, 'b.example').click();
    await button(page, 'Reject').click();
    await page.getByLabel('Reason').fill('Not ours');
    await button(page.getByRole('dialog'), 'Reject').click();
    await expect(page.getByText('Nothing awaits your approval')).toBeVisible();

    await tab(page, 'Assets');
    await expect(page.getByText('1 of 1 billable')).toBeVisible();
    await button(page, 'Quota mail').click();
    await expect(page.getByLabel('How often')).toHaveValue('weekly');
    await page.getByLabel('How often').selectOption('Daily');
    await page.getByLabel('To', { exact: true }).fill('it@acme.example');
    await button(page, 'Save').click();
    await expect
      .poll(() => call('getQuotaMail', {}))
      .toEqual({ frequency: 'daily', emails: ['it@acme.example'] });
  },
);
