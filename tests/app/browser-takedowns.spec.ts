import { once } from 'node:events';
import fs from 'node:fs';
import { text as textOf } from 'node:stream/consumers';
import { test as base, expect } from '@playwright/test';
import { SMTPServer } from 'smtp-server';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { LOOKS } from '../support/looks.ts';
import { png } from '../support/pictures.ts';
import { init, ROOT, scratchFolder, start } from '../support/programs.ts';
import { FAKE, SIGN_IN, startFakeInternet } from '../support/takedowns.ts';
import { button, cell, drop, scan, signIn, watchErrors } from './journey.ts';

const WEAK = ['acmetankers.example', 'bcmebank.example'];

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern
  world: async ({}, provide) => {
    const [folder, internet, mails] = [scratchFolder(), await startFakeInternet(), []];
    const smtp = new SMTPServer({
      authOptional: true,
      disableReverseLookup: true,
      disabledCommands: ['STARTTLS'],
      onData: (stream, _, done) => void textOf(stream).then((mail) => done(void mails.push(mail))),
    });
    await once(smtp.listen(0, '127.0.0.1'), 'listening');
    const { api_token } = await init(['--data', folder]);
    const server = start(process.execPath, [`${ROOT}/tests/support/clocked-server.ts`, folder], {
      ...internet.env,
      PICKET_CHROMIUM: process.env.PICKET_TEST_CHROMIUM,
      PICKET_CHROMIUM_SANDBOX: 'off',
    });
    const [, origin] = await server.prints('stdout', /listening on (\S+)\n/);
    const call = createApi(
      createHttpSend(() => origin),
      { tokens: { access_token: api_token } },
    );
    await call('changeNetworkSettings', { body: { allowed_ranges: ['127.0.0.1'] } });
    const from = { from_address: 'picket@acme.example', from_name: 'Picket' };
    await call('setMailServer', {
      body: { host: '127.0.0.1', port: smtp.server.address().port, security: 'none', ...from },
    });
    let day = 0;
    async function pass(days) {
      server.child.stdin.write('\n'.repeat(days));
      await server.prints('stdout', new RegExp(`day ${(day += days)} is over`));
    }
    await provide({ ...internet, origin, mails, pass, call });
    await Promise.all([server.stop(), internet.stop(), smtp.close()]);
    fs.rmSync(folder, { recursive: true });
  },
});

async function comment(page, text) {
  await page.keyboard.press('c');
  await expect(page.getByRole('article').getByLabel('Comment', { exact: true })).toBeFocused();
  await page.keyboard.type(text);
  await page.keyboard.press('Control+Enter');
  const comments = page.getByRole('region', { name: 'Comments' });
  await expect(comments).toContainText(text);
  return comments;
}

test('a fake site goes from a host list to a completed takedown, and comes back', async ({
  page,
  world,
}) => {
  const errors = watchErrors(page);
  const { origin, url, site, mails, pass, call } = world;
  await call('addAsset', { body: { value: 'acme.example' } });
  await page.goto(`${origin}/settings/takedowns`);
  await signIn(page);
  await page.getByLabel('E-mail address').fill('soc@acme.example');
  await button(page, 'Save').click();
  await expect(page.locator('.bp6-toast')).toContainText('Saved');

  await page.goto(`${origin}/lookalikes`);
  await button(page, 'Check a list…').click();
  const buffer = Buffer.from(`bakery.example\n${url}\nwww.acme.example\n`);
  await page
    .getByLabel('A text or CSV file')
    .setInputFiles({ name: 'new.txt', mimeType: 'text/plain', buffer });
  await button(page, 'Check').click();
  await cell(page, FAKE).click();
  await expect(page.getByRole('region', { name: 'Profile' })).toContainText(
    /asks for a password.*Names Ltd/,
    { timeout: 60_000 },
  );
  await expect(page.getByRole('img', { name: 'Suspect site' })).toBeVisible();
  await scan(page);

  await page.goto(`${origin}/incidents`);
  await cell(page, /acme-login/)
    .first()
    .click();
  await expect(button(page, 'Request takedown')).toBeVisible();
  await page.keyboard.press('Shift+T');
  await page.getByRole('link', { name: 'TD-1' }).click();

  const pane = page.getByRole('article', { name: 'TD-1' });
  const registrar = pane.getByRole('group', { name: 'Registrar' });
  await expect(registrar).toContainText(/Names Ltd.*Draft.*abuse@registrar/, { timeout: 60_000 });
  await expect(pane.getByRole('img', { name: 'Evidence: screenshot.png' })).toBeVisible();
  await button(pane, 'Add…').click();
  await page
    .getByLabel('A screenshot or a PDF')
    .setInputFiles({ name: 'seen.png', mimeType: 'image/png', buffer: png() });
  await button(page, 'Add').click();
  await expect(pane.getByRole('img', { name: 'Evidence: seen.png' })).toBeVisible();
  await scan(page);
  await button(registrar, 'Review and send…').click();
  await page.getByLabel('Subject').fill(`Urgent: ${FAKE}`);
  await scan(page);
  expect(mails).toEqual([]);
  await button(page, 'Approve and send').click();
  await expect(registrar).toContainText(/Sent.*next chase/);
  expect(mails).toEqual([
    expect.stringMatching(/Subject: Urgent: acme-login[^]*xarf\.json[^]*seen\.png/),
  ]);

  site.pages['*'] = { body: 'This account has been suspended.' };
  await pass(3);
  await expect(cell(page, 'Suspended or parked, day 3 of 7')).toBeVisible();
  await pass(5);
  await expect(pane.locator('header')).toContainText('Completed');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(pane, 'Evidence pack').click(),
  ]);
  expect(download.suggestedFilename()).toBe('TD-1 evidence.zip');

  site.pages['*'] = SIGN_IN;
  await pass(1);
  await expect(pane.getByRole('region', { name: 'Timeline' })).toContainText(
    'From Completed to Reopened. The site is back.',
  );
  await pane.getByRole('region', { name: 'Timeline' }).scrollIntoViewIfNeeded();
  expect(mails).toHaveLength(2);
  await page.goto(`${origin}/incidents`);
  await expect(cell(page, 'Reopened')).toBeVisible();
  expect(errors).toEqual([]);
});

test('weak lookalikes are reviewed by key, and a dropped mail ends in drafted notices', async ({
  page,
  world,
}) => {
  const errors = watchErrors(page);
  const { origin, url, call, site, names } = world;
  names.zone['acmebank.example'] = { A: ['127.0.0.1'] };
  site.pages['*'] = { body: LOOKS.login('Acme Bank') };
  await call('addAsset', { body: { value: 'acmebank.example' } });
  await call('checkHostList', { body: Buffer.from(WEAK.join('\n')) });
  await page.goto(`${origin}/lookalikes`);
  await signIn(page);
  await cell(page, /\.example$/)
    .first()
    .click();
  await expect(page.getByRole('article', { name: 'Lookalike' })).toContainText('It scores');
  await page.keyboard.press('u');
  await page.keyboard.press('e');
  await expect(page.getByText('Nothing to review')).toBeVisible();
  const { items } = await call('listSuspects', { query: {} });
  expect(items.map(({ state }) => state)).toEqual(['unrelated', 'raised']);

  const dialog = await drop(
    page,
    'reported.eml',
    `From: x@mail.example\nSubject: Verify\n\nGo to ${url} now`,
  );
  await expect(dialog.getByLabel('How it was reported')).toHaveValue(/Subject: Verify/);
  await scan(page);
  await button(dialog, 'Report').click();
  await expect(page.getByRole('group', { name: 'Registrar' })).toContainText('Draft', {
    timeout: 60_000,
  });

  await page.goto(`${origin}/lookalikes/sources`);
  await button(page, 'Add a source…').click();
  await page.getByLabel('Kind').selectOption('Certificate logs');
  await button(page, 'Add').click();
  await expect(page.getByRole('table', { name: 'Sources' })).toContainText(
    'answered with status 404',
  );
  await scan(page);

  await page.goto(`${origin}/tools`);
  await page.getByLabel('Domain or address').fill('acme-login[.]example');
  await button(page, 'Look up').click();
  await expect(page.getByRole('region', { name: 'RDAP lookup' })).toContainText(
    'abuse@registrar.example',
  );
  await page.getByLabel('Text', { exact: true }).fill('Seen at 192.0.2[.]7, by cve-2026-1234.');
  await button(page, 'Extract').click();
  await expect(page.getByRole('region', { name: 'Indicators in a text' })).toContainText(
    /192\.0\.2\.7.*CVE-2026-1234/,
  );
  await scan(page);
  expect(errors).toEqual([]);
});

test('a leaked card is purchased from its event, and each step is logged', async ({
  page,
  world,
}) => {
  await page.goto(`${world.origin}/events/card-leaks`);
  await signIn(page);
  await expect(button(page, 'Add event')).toBeVisible();
  const dialog = await drop(
    page,
    'cards.csv',
    'module,title,bin,last_four,market\ncard-leaks,A card on sale,411111,1111,A shop\n',
  );
  await button(dialog, /^Import 1/).click();
  await dialog.getByText('Close', { exact: true }).click();
  await cell(page, 'A card on sale').click();
  await button(page, 'Request purchase…').click();
  await expect(page.getByRole('dialog').getByLabel('BIN', { exact: true })).toHaveValue('411111');
  await page.getByLabel('Listing').clear();
  await page.getByLabel('Asking price').fill('twelve');
  await button(page, 'Request').click();
  await expect(page.getByLabel('Listing')).toHaveAccessibleDescription('Say where it is offered');
  await expect(page.getByLabel('Asking price')).toHaveAccessibleDescription(/a plain number/);
  await page.getByLabel('Listing').fill('A shop');
  await page.getByLabel('Asking price').fill('12,50');
  await scan(page);
  await button(page, 'Request').click();
  await page.getByRole('link', { name: 'PUR-1' }).click();
  for (const verb of ['Take on', 'Record the purchase']) {
    await button(page, `${verb}…`).click();
    await button(page, verb).click();
  }
  await expect(page.getByRole('article', { name: 'PUR-1' })).toContainText(
    /Purchased.*Paid12\.50 USD/,
  );
  await comment(page, 'The issuer has been told.');
  await scan(page);
  await page.goto(`${world.origin}/purchase-logs`);
  await expect(cell(page, 'PUR-1')).toHaveCount(3);
});

test('takedowns are requested by hand and from a file, and withdrawn together', async ({
  page,
  world,
}) => {
  await page.goto(`${world.origin}/takedown-certificates`);
  await signIn(page);
  await button(page, 'Add a certificate…').click();
  await page
    .getByLabel('A PDF or an image')
    .setInputFiles({ name: 'mark.png', mimeType: 'image/png', buffer: png() });
  await page.getByLabel('Document name').fill('Our wordmark');
  await page.getByLabel('Expiry date').fill('2020-01-31');
  await scan(page);
  await button(page, 'Save').click();
  await expect(page.getByRole('row', { name: /Our wordmark/ })).toContainText('Expired 2020-01-31');
  await scan(page);

  await page.goto(`${world.origin}/takedown-uploads`);
  await button(page, 'Upload takedowns…').click();
  const buffer = Buffer.from('URL\none.example\nt.me/acme\n');
  await page
    .getByLabel('A CSV or Excel file')
    .setInputFiles({ name: 'fakes.csv', mimeType: 'text/csv', buffer });
  await scan(page);
  await button(page, 'Request them').click();
  await expect(page.getByRole('table', { name: 'Rows' })).toContainText(
    /TD-1 has begun.*not available for Telegram/,
  );
  await scan(page);

  await page.goto(`${world.origin}/takedowns`);
  await button(page, 'Request a takedown…').click();
  await page.getByLabel('Suspect URL').fill('hxxps://two[.]example/pay');
  await button(page, 'Request').click();
  await expect(page.getByRole('article', { name: 'TD-2' })).toContainText('It is no longer in DNS');
  await expect(page.getByRole('article')).toContainText('Requested byowner@acme.example');
  const comments = await comment(page, 'The registrar was rung.');
  await button(comments, 'Edit').click();
  await page.getByLabel('Text to edit').fill('The registrar was rung twice.');
  await button(comments, 'Save').click();
  await expect(comments).toContainText(/\(edited\).*rung twice/);
  await scan(page);
  await page.reload();
  await expect(cell(page, /^TD-/)).toHaveCount(2);
  await page.keyboard.press('Shift+X');
  await button(page.getByRole('region', { name: 'Selection' }), 'Withdraw…').click();
  await page.getByLabel('Reason').fill('x'.repeat(2001));
  await button(page, 'Withdraw').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Reason: At most 2,000');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await button(page.getByRole('region', { name: 'Selection' }), 'Withdraw…').click();
  await page.getByLabel('Reason').fill('These are our own campaign sites.');
  await button(page, 'Withdraw').click();
  await expect(cell(page, 'Invalid')).toHaveCount(2);
});
