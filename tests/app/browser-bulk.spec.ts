import { expect } from '@playwright/test';
import { bulkStrip, importInto, pickByKeys, selectionBar } from './findings.ts';
import { button, cell, control, list, scan, signIn, watchErrors } from './journey.ts';
import { staffed as test } from './staffed.ts';

const lookalikes = (length) =>
  Array.from(
    { length },
    (_, it) => `fake-domains,Lookalike of the sign-in page,medium,acme-login-${it}.example`,
  );

test('a selection spans pages, is changed in bulk, and the change is undone', async ({
  page,
  owner,
}) => {
  const errors = watchErrors(page);
  await importInto(owner.call, owner.org_id, lookalikes(600));
  await page.goto(`${owner.url}/incidents?q=module:fake-domains+host:acme-login-*`);
  await signIn(page);
  await expect(list(page)).toContainText('600 incidents');
  const [bar, strip, dialog] = [selectionBar(page), bulkStrip(page), page.getByRole('dialog')];

  for (const key of ['j', 'Shift+J', 'Shift+J', 'Shift+J', 'Shift+K', ']'])
    await page.keyboard.press(key);
  await cell(page, 'login-570.example').click({ modifiers: ['Control'] });
  await cell(page, 'login-567.example').click({ modifiers: ['Shift'] });
  await expect(bar).toContainText('7 selected');
  await scan(page);
  await pickByKeys(page, 'p', '0');
  await expect(dialog).toContainText(/Set 7 incidents to P0.*Acme/);
  // A comment that was left behind may be about other incidents, so Enter does not send it.
  await dialog.getByLabel('Comment').fill('Meant for another customer.');
  await button(dialog, 'Cancel').click();
  await pickByKeys(page, 'p', '0');
  await expect(button(dialog, /^Use the unsent comment “Meant for another/)).toBeVisible();
  await expect(dialog.getByLabel('Comment')).toHaveValue('');
  await page.keyboard.press('Enter');
  await expect(strip).toContainText('Changed 7 incidents');
  await expect(bar).toBeHidden();

  const [latest] = (await owner.call('listIncidents', { body: {} })).items;
  const edit = (body) => owner.call('editIncident', { params: { id: latest.incident_id }, body });
  await edit({ revision: latest.revision, status: 'closed', close_reason: 'informational' });
  await page.keyboard.press('Shift+X');
  await button(bar, 'Select all 600').click();
  await pickByKeys(page, 's', 'clo');
  await dialog.getByText('False positive').click();
  await dialog.getByLabel('Comment').fill('Our own campaign domains.');
  await scan(page);
  await page.keyboard.press('Control+Enter');
  await expect(strip).toContainText('Changed 599 incidents, 1 failed');
  await button(strip, 'Details').click();
  await expect(dialog.getByRole('row')).toHaveText([/INC-603.*Informational cannot become/]);
  await scan(page);
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  await page.keyboard.press('z');
  await expect(strip).toContainText('Restored 599 incidents');
  expect((await owner.call('listIncidents', { body: { status: 'closed' } })).total).toBe(1);

  await button(page, /^Set validations/).click();
  const buffer = Buffer.from('Incident;Validation\r\nINC-5;successful\r\nINC-9999;pending');
  await dialog
    .getByLabel('File of validations')
    .setInputFiles({ name: 'checked.csv', mimeType: 'text/csv', buffer });
  await scan(page);
  await button(dialog, 'Apply').click();
  await expect(strip).toContainText('Changed 1 incident, 1 failed');

  await page.goto(`${owner.url}/events?q=host:acme-login-59*`);
  await expect(page.getByText('11 events')).toBeVisible();
  await page.keyboard.press('*');
  await pickByKeys(page, 't', 'campaign-7');
  await expect(strip).toContainText('Changed 11 events');
  expect((await owner.call('listEvents', { body: { query: 'tag:campaign-7' } })).total).toBe(11);
  expect(errors).toEqual([]);
});

test('incidents get deadlines, wait, merge, and go to a subgroup', async ({ page, owner }) => {
  const errors = watchErrors(page);
  const { call, org_id } = owner;
  await importInto(call, org_id, lookalikes(3));
  const branch = await call('createSubgroup', {
    params: { org_id },
    query: {},
    body: { name: 'Branch' },
  });
  await page.goto(`${owner.url}/settings/sla`);
  await signIn(page);
  await page.getByLabel('Acknowledge a P1 within').fill('soon');
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('Such as 30m');
  await page.getByLabel('Acknowledge a P1 within').fill('1h 40m');
  await page.getByRole('row', { name: /^P1/ }).getByText('Business hours only').click();
  await button(page, 'Save').click();
  await expect(page.getByText('This is the policy of Acme.')).toBeVisible();
  await scan(page);

  await page.getByRole('link', { name: /^Incidents/ }).click();
  await expect(cell(page, 'INC-6')).toBeVisible();
  for (const key of ['j', 'Shift+J', 'Shift+J', 'Shift+M']) await page.keyboard.press(key);
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('radio', { name: /INC-4/ })).toBeChecked();
  const [merged] = (await call('listIncidents', { body: {} })).items;
  await page.keyboard.press('Enter');
  const pane = page.getByRole('article', { name: 'INC-4' });
  await expect(pane).toContainText(/Acknowledgement due in 1h (40|3\d)m.*Merged into it \(2\)/);
  await expect(cell(page, 'INC-6')).toBeHidden();
  await scan(page);

  await page.goto(`${owner.url}/incidents/${merged.incident_id}`);
  await button(pane, 'Unmerge INC-6').click();
  await expect(pane).toContainText('Merged into it (1)');
  await page.keyboard.press('w');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(pane).toContainText(/Clock stopped, waiting (4h|3h 59m)/);
  await pickByKeys(page, 't', 'campaign-7');
  await expect(pane).toContainText('changed the tags from None to campaign-7');
  await pickByKeys(page, '.', 'archive');
  await expect(control(pane, 'Set status')).toHaveAttribute('title', /is archived/);
  await pickByKeys(page, '.', 'unarchive');
  await expect(control(pane, 'Set status')).toBeEnabled();
  await pickByKeys(page, '.', 'hand to');
  await expect(pane).toContainText('Managed by Branch');

  await page.goto(`${owner.url}/impacted?org=${branch.id}`);
  await cell(page, 'INC-4').click();
  await expect(pane.getByRole('row')).toHaveCount(2);
  await pickByKeys(page, 's', 'in prog');
  await expect(cell(page, 'In progress')).toBeVisible();
  await scan(page);
  expect(errors).toEqual([]);
});
