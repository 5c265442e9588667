import { expect } from '@playwright/test';
import { test } from './browser.ts';
import { button, cell, choose, control, explore, list, scan, watchErrors } from './journey.ts';

test('text and chips edit one query, which is saved, linked and found again', async ({
  page,
  server,
}) => {
  const errors = watchErrors(page);
  await explore(page, server);
  const query = page.getByRole('combobox', { name: 'Search' });

  await page.keyboard.press('/');
  await page.keyboard.type('prio');
  await expect(page.getByRole('listbox', { name: 'Suggestions' })).toHaveText(/^priority:/);
  await scan(page);
  for (const key of ['Tab', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(query).toHaveValue('-status:closed priority:P0 ');
  const p0 = button(page.getByRole('group', { name: 'Priority counts' }), /^P0/);
  await expect(p0).toHaveAttribute('aria-pressed', 'true');
  await expect(p0).toHaveText(/P0 \d+$/);
  const urgent = `${/\d+$/.exec(await p0.textContent())[0]} incidents`;
  await expect(list(page)).toContainText(urgent);

  await page.keyboard.type('hots:*.example');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText(
    'There is no field called hots. Did you mean host?',
  );
  await expect(list(page)).toContainText(urgent);
  // The fault is selected, so typing corrects it.
  await page.keyboard.type('host');
  await page.keyboard.press('Enter');
  const chip = page.locator('.query-chip', { hasText: 'host matches *.example' });
  await expect(chip).toBeVisible();

  await choose(page, 'Assign', 'Unassigned');
  await button(chip, /Remove/).click();
  await expect(query).toHaveValue('-status:closed priority:P0 assignee:none');
  await page.goBack();
  await expect(query).toHaveValue('-status:closed priority:P0 host:*.example assignee:none');
  await page.goForward();
  await expect(chip).toBeHidden();

  await page.keyboard.type('gsave');
  await page.keyboard.press('Enter');
  const dialog = page.getByRole('dialog', { name: 'Save this filter' });
  await dialog.getByLabel('Name').fill('P0');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('Filter name should not be less than 5 characters');
  await dialog.getByLabel('Name').fill('Urgent and unowned');
  await page.keyboard.press('Enter');
  await expect(control(page, 'Saved filter')).toContainText('Urgent and unowned');

  await choose(page, 'Saved filter', 'Manage');
  await expect(page.getByLabel('the link for the app')).toHaveValue(/^picket:\/\/.*filters/);
  const link = await page.getByLabel('the link for a browser').inputValue();
  await page.getByRole('combobox', { name: 'Query' }).fill('priority:P0 title:*login*');
  await button(page, 'Save').click();
  await expect(cell(page, 'title:*login*')).toBeVisible();
  await scan(page);
  await page.goto(link);
  await expect(query).toHaveValue('priority:P0 title:*login*');
  expect(errors).toEqual([]);
});
