import { expect } from '@playwright/test';
import { certify } from '../support/certificates.ts';
import { soundZone, startNameServer } from '../support/name-server.ts';
import { startSite } from '../support/sites.ts';
import { test as base } from './browser.ts';
import {
  button,
  cell,
  choose,
  createWorkspace,
  navigation,
  scan,
  trustLoopback,
  watchErrors,
} from './journey.ts';

const authority = certify('Root', { isAuthority: true });
const HERE = { A: ['127.0.0.1'] };

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern
  internet: async ({}, provide) => {
    const names = await startNameServer({
      ...soundZone('acme.example'),
      '_dmarc.acme.example': undefined,
      'www.acme.example': HERE,
      'shop.acme.example': { CNAME: ['gone.hosting.example'] },
    });
    const pages = { '/': { headers: { 'content-type': 'text/html', server: 'nginx/1.18.0' } } };
    const site = await startSite(pages, certify('acme.example', { issuer: authority, days: 5 }));
    await provide({ names, site });
    await Promise.all([names.stop(), site.stop()]);
  },
  serverEnv: ({ internet: { names, site } }, provide) =>
    provide({ PICKET_NAME_SERVER: names.address, PICKET_CHECK_PORTS: String(site.port) }),
});

test('one domain leads to the first incident, and a fix and a rescan close it', async ({
  page,
  server,
  internet,
}) => {
  const errors = watchErrors(page);
  await page.goto(server.setUpLink);
  await createWorkspace(page);
  await trustLoopback(page, server, authority);

  await page.goto(`${server.url}/overview`);
  await button(page, 'Start with your domain').click();
  await page.getByRole('textbox', { name: 'Domain' }).fill('https://www.acme.example/');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Watchwords')).toHaveValue('Acme');
  await page.getByText('Acme owns acme.example').click();
  await scan(page);
  expect(internet.names.asked).toEqual([]);
  await button(page, 'Start the first scan').click();
  await expect(page.getByRole('progressbar')).toBeVisible();
  await expect(page.getByText('2 of 3')).toBeVisible();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await expect(page.getByRole('table', { name: 'Findings' }).getByRole('row').first()).toHaveText(
    /High.*CNAME points at a name that does not exist.*shop/,
  );

  await button(page, 'Go to the incidents').click();
  await expect(cell(page, 'Certificate expires soon')).toHaveCount(2);
  await expect(cell(page, 'No Content-Security-Policy header')).toHaveCount(1);
  await cell(page, 'No usable DMARC record').click();
  await expect(page.getByRole('region', { name: 'Evidence' })).toContainText(
    'Publish one TXT record',
  );
  const strip = page.getByRole('region', { name: 'Rescan' });
  await button(strip, 'Rescan').click();
  await expect(strip).toContainText('Issue still exists');
  Object.assign(internet.names.zone, soundZone('acme.example'));
  await page.keyboard.press('Shift+R');
  await expect(strip).toContainText('Issue fixed');
  await expect(page.getByRole('article')).toContainText(/Set status: Closed-Resolved/);
  await expect(page.getByRole('article').locator('header')).toContainText('Closed just now');

  await page.goto(`${server.url}/events/dns?q=DMARC reason:irrelevant`);
  await cell(page, 'No usable DMARC record').click();
  await strip.getByRole('link', { name: 'Open the event that supersedes this one' }).click();
  await expect(page.getByRole('article')).toContainText('Set status: Closed-Resolved');
  await expect(strip).not.toContainText('supersedes');

  await page.goto(`${server.url}/rescans`);
  await expect(cell(page, /^RS-/)).toHaveText(['RS-2', 'RS-1']);
  await scan(page);
  await choose(page, 'Outcome', 'Issue fixed');
  await expect(cell(page, /^RS-/)).toHaveText(['RS-2']);
  await cell(page, 'RS-2').click();
  await expect(page.getByRole('article', { name: 'Event' })).toContainText(
    'Rescan RS-2 found it fixed',
  );
  await scan(page);

  await navigation(page).getByRole('link', { name: 'Scan Scheduler' }).click();
  await button(page, 'Edit Attack surface').click();
  await page.getByLabel('Frequency').selectOption('daily');
  await choose(page, 'Assets', 'acme.example');
  await scan(page);
  await button(page, 'Save').click();
  await expect(page.getByRole('region', { name: 'Schedules' })).toContainText(
    /1 asset.*Daily at 03:00/,
  );
  internet.site.server.setSecureContext(certify('acme.example', { issuer: authority, days: 90 }));
  await button(page, 'Run Attack surface now').click();
  const changes = page.getByRole('table', { name: 'Findings' }).getByRole('row');
  await expect(changes).toHaveText(Array(2).fill(/Fixed.*Certificate expires soon/));
  await expect(cell(page, 'Attack surface')).toBeVisible();
  await page.getByRole('tab', { name: 'Hosts' }).click();
  await expect(page.getByRole('row', { name: /^shop/ })).toContainText('Host down');
  await scan(page);

  await button(page, 'Ownership…').click();
  await button(page, 'Withdraw').click();
  await expect(page.getByText('Only passive checks for 1 unconfirmed asset')).toBeVisible();
  expect(errors).toEqual([]);
});
