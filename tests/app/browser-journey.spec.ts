import fs from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './browser.ts';
import * as journey from './journey.ts';

test("an analyst's first day, in a browser", async ({ page, context, server }) => {
  const errors = journey.watchErrors(page);
  let second;

  await test.step('set-up needs the link that the server printed', async () => {
    await page.goto(server.url);
    await expect(page.getByText('This server has no owner yet')).toBeVisible();
    await page.goto(server.setUpLink);
    await journey.createWorkspace(page);
  });

  await test.step('the tokens are cookies that no script can read, and outlive a reload', async () => {
    const cookies = await context.cookies();
    expect(cookies.map(({ httpOnly, sameSite }) => [httpOnly, sameSite])).toEqual([
      [true, 'Strict'],
      [true, 'Strict'],
    ]);
    await page.goto('about:blank');
    await page.goto(server.url);
    await expect(page.getByText('No incidents yet')).toBeVisible();
  });

  await test.step('dropped files become incidents', () => journey.importFiles(page));
  await test.step('an import from the command line shows up', () =>
    journey.importFromCommandLine(page, server.place));
  await test.step('an incident is triaged by keyboard', () => journey.triage(page));
  await test.step('edits cross between two tabs', async () => {
    second = await journey.workInTwoWindows(page, () => context.waitForEvent('page'));
  });

  await test.step('the list is saved as PDF and Excel', () =>
    journey.downloadReports(page, async (extension, start) => {
      const [download] = await Promise.all([page.waitForEvent('download'), start()]);
      expect(download.suggestedFilename()).toMatch(new RegExp(`^Incidents .*\\.${extension}$`));
      return fs.readFileSync(await download.path());
    }));

  await test.step('the inactivity warning acts on every tab', async () => {
    await journey.goIdle(page, second);
    await expect.poll(() => context.cookies()).toEqual([]);
    await journey.comeBack(page, second);
    expect(errors).toEqual([]);
  });
});
