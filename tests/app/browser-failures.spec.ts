import { expect } from '@playwright/test';
import { NOT_A_PICTURE } from '../../src-shared/pictures/calls.ts';
import { button, cell, choose, control, drop, navigation, scan, signIn } from './journey.ts';
import { staffed as test } from './staffed.ts';

/** Answers the named calls as a server with a fault would, until it is given others. */
const breakCalls = (page, ...names) => page.evaluate((all) => (window.broken = all), names);

test('a fault of the server is told in the words of what failed, and can be tried again', async ({
  page,
  owner,
}) => {
  await page.addInitScript(() => {
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (message) {
      const name = message?.channel === 'submit' ? 'submit' : message?.input?.name;
      if (!window.broken?.includes(name)) return post.call(this, message);
      const problem = { code: 'internal', message: 'The disk is slow.', fields: {} };
      const outcome = { ok: false, status: 500, problem };
      const data = { type: 'reply', id: message.id, outcome };
      this.dispatchEvent(new MessageEvent('message', { data }));
    };
    window.broken = ['getAssistants', 'getPasswordPolicy'];
  });
  await page.goto(`${owner.url}/help`);
  await signIn(page);
  const alert = page.getByRole('alert');
  await expect(alert).toContainText('Failed to login to Knowledge Base', { timeout: 30_000 });
  await expect(page.getByRole('heading', { name: 'Getting started' })).toBeVisible();
  await scan(page);
  await breakCalls(page, 'getPasswordPolicy');
  await button(alert, 'Try again').click();
  await expect(alert).toHaveCount(0);

  await navigation(page).getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('link', { name: 'Sign-in' }).click();
  await expect(page.getByText('Failed to load data')).toBeVisible({ timeout: 30_000 });
  await expect(
    page.getByText('could not get the password policy. The disk is slow.'),
  ).toBeVisible();

  await breakCalls(page, 'inviteToOrganisations', 'editMemberProfile', 'startUpload', 'submit');
  await page.getByRole('link', { name: 'Members' }).click();
  await button(page, 'Invite').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('E-mail').fill('night@acme.example');
  await button(dialog, 'Invite').click();
  await expect(alert).toHaveText(
    'Failed to add new user. Please try again or contact your CSM for assistance. The disk is slow.',
  );
  await button(dialog, 'Cancel').click();

  await cell(page, 'owner@acme.example').first().click();
  await page.getByRole('tab', { name: 'Details' }).click();
  await page.getByLabel('E-mail for signing in').fill('day@acme.example');
  await button(page, 'Save').click();
  await expect(alert).toContainText('Failed to update email. Please try again.', {
    timeout: 30_000,
  });
  await page.getByLabel('E-mail for signing in').fill('owner@acme.example');

  await navigation(page)
    .getByRole('link', { name: /^Assets/ })
    .click();
  await button(page, 'Add asset').click();
  await dialog.getByLabel('Kind').selectOption('logo');
  await dialog.getByRole('textbox').fill('Our mark');
  await dialog
    .getByLabel('Picture')
    .setInputFiles({ name: 'mark.png', mimeType: 'image/png', buffer: Buffer.from('Not one') });
  await button(dialog, 'Add').click();
  await expect(dialog).toContainText(
    'Failed to upload the image. Please try again. The disk is slow.',
  );
  await breakCalls(page);
  await button(dialog, 'Add').click();
  await expect(dialog).toContainText(`Failed to upload the image. ${NOT_A_PICTURE}`);
  await button(dialog, 'Cancel').click();

  await breakCalls(page, 'startUpload', 'submit');
  await navigation(page)
    .getByRole('link', { name: /^Incidents/ })
    .click();
  await cell(page, 'INC-1').click();
  await choose(page, 'Set status', 'Acknowledged');
  await expect(page.getByText('Failed to update status of INC-1.')).toBeVisible();

  await breakCalls(page, 'startUpload', 'editIncidents');
  for (const key of ['x', 'm']) await page.keyboard.press(key);
  await button(dialog, 'Apply').click();
  await expect(dialog).toContainText('Bulk Update Operation Failed. The disk is slow.');
  await button(dialog, 'Cancel').click();
  await page.keyboard.press('x');

  await drop(page, 'nmap.xml');
  await expect(dialog).toContainText('File upload failed. Please try again. The disk is slow.');
  await breakCalls(page);
  await button(dialog, 'Try again').click();
  await expect(button(dialog, 'Import 3 events')).toBeVisible();
  await page.keyboard.press('Escape');

  await test.step('a repeated message shows once, and goes with its user', async () => {
    await breakCalls(page, 'submit');
    const told = page.getByText('Failed to update status of INC-1.');
    for (const status of ['Acknowledged', 'In progress']) {
      await choose(page, 'Set status', status);
      await expect(control(page, 'Set status')).toContainText('Open');
    }
    await expect(told).toHaveCount(1, { timeout: 3000 });
    // Under the pointer it would stay for good.
    await button(page, /owner@/).click();
    await told.hover();
    await page.getByRole('menuitem', { name: 'Log out' }).dispatchEvent('click');
    await expect(button(page, 'Sign in')).toBeVisible();
    await expect(told).toHaveCount(0, { timeout: 3000 });
  });
});
