import { once } from 'node:events';
import { expect } from '@playwright/test';
import { SMTPServer } from 'smtp-server';
import { init } from '../support/programs.ts';
import { test } from './browser.ts';
import { button, scan, signIn, watchErrors } from './journey.ts';

const section = (page, name) => page.getByRole('region', { name, exact: true });

async function open(page, server, route) {
  await page.goto(server.url);
  await signIn(page);
  await expect(page.getByRole('navigation').first()).toBeVisible();
  await page.goto(server.url + route);
}

test('an operator sets up a mail relay, led by what each test says', async ({ page, server }) => {
  const recipients = [];
  const relay = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onData(stream, { envelope }, done) {
      recipients.push(envelope.rcptTo[0].address);
      stream.resume().on('end', done);
    },
  }).on('error', () => {});
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const { port } = relay.server.address();
  await init(server.place);
  await open(page, server, '/provider/server');
  const errors = watchErrors(page);

  const mail = section(page, 'Mail');
  await button(mail, 'Send test mail').click();
  await expect(mail).toContainText('Enter a host name');
  await mail.getByLabel('Host').fill('127.0.0.1');
  await mail.getByLabel('Port').fill(String(port));
  await mail.getByLabel('Security').selectOption('none');
  await mail.getByLabel("Sender's address").fill('picket@acme.example');
  await button(mail, 'Send test mail').click();
  await expect(mail.getByRole('status')).toContainText('add it to the allowed ranges');

  const ranges = section(page, 'Allowed ranges');
  await ranges.getByLabel('one a line').fill('127.0.0.1');
  await ranges.getByLabel('to try').fill(`127.0.0.1:${port}`);
  await page.keyboard.press('Enter');
  await expect(ranges.getByRole('status')).toContainText(
    'without a proxy. These settings are not saved',
  );
  await button(ranges, 'Save').click();
  await expect(ranges.getByLabel('one a line')).toHaveValue('127.0.0.1/32');

  await button(mail, 'Send test mail').click();
  await expect(mail.getByRole('status')).toContainText('accepted a test mail');
  expect(recipients).toEqual(['owner@acme.example']);
  await mail.getByLabel('User name').fill('picket');
  await expect(mail.getByRole('status')).toBeEmpty();
  await mail.getByLabel('Password').fill('a relay password');
  await button(mail, 'Save').click();
  await expect(mail.getByPlaceholder('Stored')).toHaveValue('');
  await page.reload();
  await expect(mail.getByLabel('Port')).toHaveValue(String(port));
  await scan(page);
  expect(errors).toEqual([]);
  relay.close();
});

test('a customer gets retention periods, is exported, and is deleted', async ({ page, server }) => {
  const { api_token } = await init(server.place);
  const made = await page.request.post(`${server.url}/api/v2/provider/organisations`, {
    headers: { authorization: `Bearer ${api_token}` },
    data: { name: 'Northwind' },
  });
  await open(page, server, `/settings/data?org=${(await made.json()).id}`);

  const retention = section(page, 'Retention');
  await retention.getByLabel('Closed incidents').fill('3');
  await button(retention, 'Save').click();
  await expect(retention).toContainText('from 30');
  await retention.getByLabel('Closed incidents').fill('365');
  await button(retention, 'Save').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await page.reload();
  await expect(retention.getByLabel('Closed incidents')).toHaveValue('365');

  const download = page.waitForEvent('download');
  await button(page, 'Export everything').click();
  expect((await download).suggestedFilename()).toMatch(/^Northwind export .*\.zip$/);
  await expect(section(page, 'Export')).toContainText('Done');

  await button(page, 'Delete Northwind…').click();
  await page.getByLabel('to confirm').fill('northwind');
  await expect(button(page, 'Delete for good')).toBeDisabled();
  await page.getByLabel('to confirm').fill('Northwind');
  await button(page, 'Delete for good').click();
  await expect(section(page, 'Deletion')).toContainText(
    /cannot be deleted.*Delete Northwind.*Done/,
  );
  await scan(page);
});
