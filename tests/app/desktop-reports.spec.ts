import fs from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './desktop.ts';
import { button, list, navigation, scan } from './journey.ts';

test('a scheduled report is saved in its folder, and slides fill the screen', async ({
  desktop,
}) => {
  const { page, inMain } = await desktop.launch();
  const go = (name) => navigation(page).getByRole('link', { name, exact: true }).click();
  const folder = fs.mkdtempSync(`${desktop.env.HOME}/board-`);
  await inMain(({ dialog }, chosen) => {
    dialog.showOpenDialog = async () => ({ filePaths: [chosen] });
  }, folder);
  await expect(button(page, /Explore sample data/)).toBeVisible();
  await scan(page);
  await button(page, /Explore sample data/).click();
  await expect(list(page).getByText('34 incidents')).toBeVisible();

  await button(navigation(page), 'Reports').click();
  await go('Schedules');
  await button(page, 'Schedule a report…').click();
  await button(page, 'Save').click();
  await button(page, 'Save to a folder…').click();
  await expect(button(page, folder)).toBeVisible();
  await scan(page);
  await button(page, 'Run now').click();
  await expect.poll(() => fs.readdirSync(folder).join()).toMatch(/^[\d-]+ Incidents\.pdf$/);

  await go('Slides');
  await page.getByRole('link', { name: 'Business review (sample data)' }).click();
  await button(page, 'Present').click();
  await expect
    .poll(() => page.evaluate(() => document.fullscreenElement?.ariaLabel))
    .toBe('Presentation');
});
