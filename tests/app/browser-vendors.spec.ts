import { expect } from '@playwright/test';
import { certify } from '../support/certificates.ts';
import { soundZone, startNameServer } from '../support/name-server.ts';
import { startSite } from '../support/sites.ts';
import { test as base } from './browser.ts';
import {
  button,
  cell,
  createWorkspace,
  explore,
  navigation,
  scan,
  trustLoopback,
  watchErrors,
} from './journey.ts';

const authority = certify('Root', { isAuthority: true });
const VENDOR = 'payroll.example';

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern
  internet: async ({}, provide) => {
    const names = await startNameServer({
      ...soundZone('acme.example'),
      ...soundZone('courier.example'),
      ...soundZone(VENDOR),
      [`_dmarc.${VENDOR}`]: undefined,
      'rival.example': { A: ['127.0.0.1'], TXT: ['v=spf1 +all'] },
    });
    const pages = { '/': { headers: { 'content-type': 'text/html', server: 'nginx/1.18.0' } } };
    const site = await startSite(pages, certify(VENDOR, { issuer: authority }));
    await provide({ names, site });
    await Promise.all([names.stop(), site.stop()]);
  },
  serverEnv: ({ internet: { names, site } }, provide) =>
    provide({ PICKET_NAME_SERVER: names.address, PICKET_CHECK_PORTS: String(site.port) }),
});

async function begin(page, server) {
  await page.goto(server.setUpLink);
  await createWorkspace(page);
  await trustLoopback(page, server, authority);
  await page.goto(`${server.url}/asset-inventory/supply-chain`);
}

const field = (scope, name) => scope.getByLabel(name, { exact: true });

test('a vendor is added and invited, answers a finding, and has its fix confirmed', async ({
  page,
  browser,
  server,
  internet,
}) => {
  const errors = watchErrors(page);
  await begin(page, server);
  await button(page, 'Add vendor…').first().click();
  await button(page, 'Next').click();
  await expect(page.getByText('Name Required')).toBeVisible();
  await field(page, 'Name').fill('Payroll');
  await field(page, 'Domain').fill('not a domain');
  await page.keyboard.press('Enter');
  await button(page, 'Add and assess').click();
  await expect(page.getByRole('alert')).toContainText('is not a domain');
  await field(page, 'Domain').fill(VENDOR);
  await button(page, 'Next').click();
  await button(page, 'Add and assess').click();

  const card = page.getByRole('article', { name: 'Scorecard' });
  const score = card.getByRole('group', { name: 'Score' });
  await expect(score).toContainText(/DNS and mail\s*75.*Ports\s*Not checked/);
  await card.getByText('No usable DMARC record').click();
  await expect(card).toContainText('Publish one TXT record');
  await scan(page);

  await card.getByRole('tab', { name: 'Contacts' }).click();
  await button(card, 'Invite Vendor…').click();
  await field(page, 'E-mail').fill(`sec@${VENDOR}`);
  await field(page, 'Designation').fill('Head of security');
  await page.keyboard.press('Enter');
  const link = await field(card, 'the link').inputValue();
  await expect(card).toContainText('Unverified');

  const theirs = await (await browser.newContext()).newPage();
  await theirs.goto(link);
  await field(theirs, 'First name').fill('Security');
  await field(theirs, 'Password').fill('Vendor-p0rtal');
  await field(theirs, 'Confirm password').fill('Vendor-p0rtal');
  await button(theirs, 'Create account').click();
  await expect(theirs.getByRole('heading', { name: 'Payroll, as Acme sees it' })).toBeVisible();
  await expect(card).toContainText('Verified');
  await theirs.goto(`${server.url}/incidents`);
  const finding = theirs.getByRole('article', { name: 'No usable DMARC record' });
  await button(finding, 'Answer…').click();
  await field(theirs, 'Answer').selectOption('Fixed');
  await field(theirs, 'Details').fill('We published the record today.');
  await button(theirs, 'Send').click();
  await expect(finding).toContainText('We published the record today.');
  await scan(theirs);

  await card.getByRole('tab', { name: 'Answers' }).click();
  await expect(card).toContainText('We published the record today.');
  await card.getByRole('link', { name: 'Triage' }).click();
  await expect(page.getByText('Payroll is a vendor of Acme')).toBeVisible();
  await expect(page.getByText("set the vendor's answer to Fixed")).toBeVisible();
  await page.getByRole('link', { name: 'Back to the scorecard' }).click();

  Object.assign(internet.names.zone, soundZone(VENDOR));
  await button(finding, 'Ask for a rescan').click();
  await expect(finding).toContainText('Issue fixed');
  await expect(score).toContainText(/DNS and mail\s*100/);

  await button(theirs, 'Consent…').click();
  const [name, text] = [field(theirs, 'the name'), field(theirs, 'the text')];
  internet.names.zone[await name.inputValue()] = { TXT: [await text.inputValue()] };
  await button(theirs, 'Consent').click();
  await expect(card).toContainText('Active checks');
  await button(card, 'Assess now').click();
  await expect(score).toContainText('100% checked');
  await expect(card.getByRole('img', { name: /^Score history/ }).locator('canvas')).toBeVisible();
  await page.emulateMedia({ colorScheme: 'dark' });

  await navigation(page).getByRole('link', { name: 'Vendor Scans' }).click();
  await page.getByText('Active Vendor Scans').click();
  await expect(cell(page, 'Payroll')).toHaveCount(1);
  await cell(page, 'Payroll').click();
  await expect(page.getByRole('article', { name: 'Scan' })).toContainText('Open port');
  await navigation(page).getByRole('link', { name: 'Incidents' }).click();
  await expect(page.getByText('No incidents yet')).toBeVisible();
  expect(errors).toEqual([]);
});

test('vendors come from a file and are summed up, and peers are compared', async ({
  page,
  server,
}) => {
  const errors = watchErrors(page);
  await begin(page, server);
  await button(page, 'Upload…').click();
  const rows = `Name,Domain\nPayroll,${VENDOR}\nCourier,courier.example\nGone,gone.example\nTwice,${VENDOR}\n`;
  await page
    .getByLabel('File of vendors')
    .setInputFiles({ name: 'vendors.csv', mimeType: 'text/csv', buffer: Buffer.from(rows) });
  await expect(page.getByRole('region', { name: 'Results' })).toContainText(
    /Added 3 of 4.*Duplicate/,
  );
  await button(page, 'Done').click();
  await expect(cell(page, 'just now')).toHaveCount(3);
  await navigation(page).getByRole('link', { name: 'Vendor Summary' }).click();
  await expect(page.getByRole('table', { name: 'Comparison' })).toContainText('Courier');
  await expect(page.locator('canvas')).toHaveCount(2);
  await scan(page);
  await page.getByRole('link', { name: 'Certificate is for another name' }).click();
  await expect(cell(page, 'courier.example')).toBeVisible();
  await expect(cell(page, 'Payroll')).toHaveCount(0);

  await navigation(page).getByRole('link', { name: 'Peer Comparison' }).click();
  for (const name of ['Rival', 'Again']) {
    await button(page, 'Request analysis…').first().click();
    await field(page, 'Organisation name').fill(name);
    await field(page, 'Website URL').fill('https://www.rival.example');
    await button(page, 'Submit').click();
    await expect(page.getByRole('table', { name: 'Comparison' })).toContainText('SPF lets anyone');
  }
  await expect(page.getByRole('alert')).toContainText('already the website of the peer Rival');
  await button(page, 'Cancel').click();
  await expect(page.getByText('You have no score yet')).toBeVisible();

  await page.getByRole('link', { name: 'Rival' }).click();
  await button(page, 'Comprehensive scan…').click();
  await button(page, 'Next').click();
  await field(page, "Contact's e-mail").fill('sec@rival.example');
  await button(page, 'Submit').click();
  await page.getByRole('tab', { name: 'Contacts' }).click();
  await expect(page.getByRole('list', { name: 'Contacts' })).toContainText('Not initialised');
  await expect(button(page, 'Assess now')).toBeEnabled();
  const download = page.waitForEvent('download');
  await button(page, 'Detailed report').click();
  expect((await download).suggestedFilename()).toMatch(/^Rival report .*\.pdf$/);
  expect(errors).toEqual([]);
});

test('a failed invitation or request says what failed, and a vendor has no Nexus', async ({
  page,
  server,
}) => {
  await page.addInitScript(() => {
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (message) {
      if (!['inviteVendorContact', 'requestAnalysis'].includes(message?.input?.name))
        return post.call(this, message);
      const problem = { code: 'internal', message: 'The disk is slow.', fields: {} };
      const data = { type: 'reply', id: message.id, outcome: { ok: false, status: 500, problem } };
      this.dispatchEvent(new MessageEvent('message', { data }));
    };
  });
  await explore(page, server);
  await page.goto(`${server.url}/asset-inventory/supply-chain`);
  await cell(page, 'Example Couriers').click();
  await page.getByRole('tab', { name: 'Contacts' }).click();
  await button(page, 'Invite Vendor…').click();
  await field(page, 'E-mail').fill('sec@examplecouriers.example');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText(
    'Failed to send invitation. Please try again. The disk is slow.',
  );

  const theirs = await page.getByRole('link', { name: 'Its incidents' }).getAttribute('href');
  await page.goto(server.url + theirs.replace('/incidents', '/nexus'));
  await expect(page.getByText('Risk quantification is unavailable for a vendor')).toBeVisible();
  await page.getByRole('link', { name: /^Open Nexus in Example Bank/ }).click();
  await expect(page.getByRole('heading', { name: 'Risk in money' })).toBeVisible();

  await page.goto(`${server.url}/asset-inventory/supply-chain/peers`);
  await button(page, 'Request analysis…').click();
  await field(page, 'Organisation name').fill('Rival');
  await field(page, 'Website URL').fill('rival.example');
  await button(page, 'Submit').click();
  await expect(page.getByRole('alert')).toHaveText(
    'Unable to submit the request. Please try again. The disk is slow.',
    { timeout: 30_000 },
  );
});
