import { expect } from '@playwright/test';
import { fixture, picket } from '../support/programs.ts';
import { test } from './desktop.ts';
import { button, createWorkspace, list } from './journey.ts';

test('two organisations are open side by side, each with its own records', async ({ desktop }) => {
  const { app, page } = await desktop.launch();
  await createWorkspace(page);
  await page.getByRole('link', { name: 'Provider console' }).click();
  await button(page, 'New organisation').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Example Bank');
  await button(page, 'Create').click();
  await page.getByRole('link', { name: 'Incidents' }).click();
  await expect(page).toHaveTitle('Incidents · Acme | Picket');

  await page.keyboard.press('Control+Shift+O');
  await page.keyboard.type('bank');
  const [second] = await Promise.all([
    app.waitForEvent('window'),
    page.keyboard.press('Shift+Enter'),
  ]);
  await expect(button(second, 'Example Bank')).toBeVisible();

  const words = [
    'import',
    fixture('nmap.xml'),
    '--org',
    'Example Bank',
    '--data',
    desktop.workspace,
  ];
  expect(await picket(words)).toMatchObject({ status: 0 });
  await expect(list(second).getByText(/^[1-9]\d* incidents?$/)).toBeVisible();
  await expect(button(page, 'Acme')).toBeVisible();
  await expect(page.getByText('No incidents yet')).toBeVisible();
});
