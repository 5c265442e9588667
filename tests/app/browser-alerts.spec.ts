import { createHmac } from 'node:crypto';
import { expect } from '@playwright/test';
import { uploadFile } from '../../src-shared/imports/upload.ts';
import { listenForRequests } from '../support/receiver.ts';
import { button, scan, signIn, watchErrors } from './journey.ts';
import { staffed as test } from './staffed.ts';

const RULE = {
  title: 'Web findings',
  description: 'Everything on our sites.',
  menu_key: 'web-apps',
  query: 'host:*.example',
};

const pane = (page, name) => page.getByRole('article', { name, exact: true });
const row = (page, text) => page.locator('.bp6-table-cell', { hasText: text }).first();
const message = (page, text) => row(page.getByRole('region', { name: 'List of messages' }), text);

async function open(page, owner, route) {
  await page.goto(owner.url);
  await signIn(page);
  await expect(page.getByRole('navigation').first()).toBeVisible();
  await page.goto(owner.url + route);
  await owner.call('changeNetworkSettings', { body: { allowed_ranges: ['127.0.0.1'] } });
  return watchErrors(page);
}

test('a webhook is added and tested, and its failed alert is found and retried', async ({
  page,
  owner,
}) => {
  const receiver = await listenForRequests();
  const errors = await open(page, owner, '/settings/integrations');
  await expect(page.getByText('No integrations yet')).toBeVisible();
  await button(page, 'New integration').first().click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Playbooks');
  await dialog.getByText('Webhook', { exact: true }).click();
  await button(dialog, 'Create').click();
  await expect(dialog).toContainText('Enter an address that starts with https://');
  await dialog.getByLabel('Address').fill(`${receiver.url}/hook`);
  await button(dialog, 'Create').click();

  const integration = pane(page, 'Integration');
  await button(integration, 'Make a new secret').click();
  const secret = await integration.getByLabel('the signing secret').inputValue();
  await button(integration, 'Save').click();
  await expect(integration.getByLabel('the signing secret')).toBeHidden();
  await button(integration, 'Send test').click();
  await expect(integration.getByRole('status')).toContainText('Sent Playbooks');
  const [{ headers, bytes }] = receiver.requests;
  const signature = createHmac('sha256', Buffer.from(secret.slice('whsec_'.length), 'base64'))
    .update(`${headers['webhook-id']}.${headers['webhook-timestamp']}.${bytes}`)
    .digest('base64');
  expect(headers['webhook-signature']).toBe(`v1,${signature}`);

  const [{ id }] = (await owner.call('listIntegrations', { query: {} })).items;
  const alerts = { enabled: true, recipients: { integration_ids: [id] } };
  await owner.call('createRule', { body: { ...RULE, alerts } });
  await expect(integration.getByRole('link', { name: RULE.title })).toBeVisible();
  await expect(button(integration, 'Delete')).toBeDisabled();
  await scan(page);

  receiver.answers.push({ status: 404 });
  const file = new Blob(['module,title,magnitude,host\nweb-apps,Open admin page,high,new.example']);
  const upload_id = await uploadFile(owner.call, file);
  await owner.call('startImport', { body: { upload_id, name: 'new.csv' } });
  await integration.getByRole('link', { name: 'Show its deliveries' }).click();
  await message(page, 'Failed').click({ timeout: 30_000 });
  const delivery = pane(page, 'Delivery');
  await expect(delivery).toContainText('answered HTTP 404');
  await scan(page);
  await button(delivery, 'Retry now').click();
  await expect(delivery).toContainText('Sent');
  const [{ link }] = receiver.requests.at(-1).json.data.incidents;
  await page.goto(link);
  await expect(page.getByRole('heading', { name: /Open admin page/ })).toBeVisible();
  expect(errors).toEqual([]);
  await receiver.stop();
});

test("a Jira project's test shows Jira's objection, and then its ticket", async ({
  page,
  owner,
}) => {
  const jira = await listenForRequests(({ json }) =>
    json.fields.issuetype.name === 'Bug'
      ? { status: 201, body: { key: 'SEC-41' } }
      : { status: 400, body: { errors: { issuetype: 'Specify a valid issue type' } } },
  );
  const errors = await open(page, owner, '/settings/integrations');
  await button(page, 'New integration').first().click();
  const dialog = page.getByRole('dialog');
  await dialog.getByText('Jira', { exact: true }).click();
  await dialog.getByLabel('Name').fill('Security tickets');
  await dialog.getByLabel('Site address').fill(`${jira.url}/browse/SEC-1`);
  await dialog.getByLabel('Project key').fill('sec');
  await dialog.getByLabel("Account's e-mail").fill('bot@acme.example');
  await dialog.getByLabel('API token').fill('a-token');
  await button(dialog, 'Create').click();

  const integration = pane(page, 'Integration');
  await button(integration, 'Send test').click();
  await expect(integration.getByRole('status')).toContainText('Specify a valid issue type');
  await integration.getByLabel('Issue type').fill('Bug');
  await button(integration, 'Save').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await button(integration, 'Send test').click();
  await expect(integration.getByRole('status')).toContainText('as SEC-41');
  await button(integration, 'Delete').click();
  await button(page.getByRole('alertdialog'), 'Delete').click();
  await expect(page.getByText('No integrations yet')).toBeVisible();
  expect(errors).toEqual([]);
  await jira.stop();
});

test('a group gets a scheduled report, which waits for a mail server', async ({ page, owner }) => {
  const errors = await open(page, owner, '/settings/email-groups');
  await button(page, 'New group').first().click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Night shift');
  await dialog.getByLabel('Addresses').fill('night@acme.example\nlead');
  await button(dialog, 'Create').click();
  await expect(dialog).toContainText('lead is not a valid e-mail address');
  await dialog.getByLabel('Addresses').fill('night@acme.example');
  await button(dialog, 'Create').click();
  const group = pane(page, 'E-mail group');
  await group.getByLabel('Addresses').fill('night@acme.example, lead@acme.example');
  await button(group, 'Save').click();
  await expect(row(page, 'lead@acme.example')).toBeVisible();
  await button(group, 'Send test').click();
  await expect(group.getByRole('status')).toContainText('No mail server is set up');
  await scan(page);

  await page.getByRole('link', { name: 'Rule reports' }).click();
  await expect(page.getByText('No rule sends a report yet')).toBeVisible();
  const [{ id }] = (await owner.call('listEmailGroups', { query: {} })).items;
  const time = { frequency: 'weekly', hour: 7, minute: 5, meridiem: 'AM' };
  const report = { enabled: true, title: 'Web_weekly', group_ids: [id], ...time };
  await owner.call('createRule', { body: { ...RULE, report } });
  await row(page, 'Web_weekly').click();
  const schedule = pane(page, 'Scheduled report');
  await expect(schedule).toContainText('Weekly, on Monday at 7:05 AM');
  await button(schedule, 'Send now').click();
  await expect(schedule.getByRole('status')).toContainText('Held lead@acme.example');
  await scan(page);

  await expect(page.getByText('did not go out: 2 messages')).toBeVisible();
  await page.getByRole('link', { name: 'See why' }).click();
  await message(page, 'Held').click();
  await expect(pane(page, 'Delivery')).toContainText('Open the server settings');
  await button(page, 'Retry all unsent').click();
  await expect(page.getByText('Queued 2 messages')).toBeVisible();
  expect(errors).toEqual([]);
});
