import { expect } from '@playwright/test';
import { test } from './browser.ts';
import {
  button,
  cell,
  choose,
  control,
  drop,
  explore,
  list,
  scan,
  watchErrors,
} from './journey.ts';

async function openFirst(page) {
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article', { name: 'INC-34' })).toBeVisible();
}

test('closing an incident moves on to the next, and j goes on to the next page', async ({
  page,
  server,
}) => {
  const errors = watchErrors(page);
  await explore(page, server);
  await openFirst(page);
  await page.keyboard.type('sclo');
  await page.keyboard.press('Enter');
  const dialog = page.getByRole('dialog', { name: 'Close INC-34' });
  await dialog.getByText('False positive').click();
  await button(dialog, 'Close incident').click();
  await expect(dialog).toContainText('at least 10 characters');
  await dialog.getByRole('textbox').fill('It is our own campaign site.');
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('article', { name: 'INC-33' })).toBeVisible();

  await page.keyboard.type('j'.repeat(25));
  await expect(page.getByRole('article', { name: 'INC-8' })).toBeVisible();
  await expect(list(page)).toContainText('2 of 2');
  await page.reload();
  await expect(page.getByRole('article', { name: 'INC-8' })).toBeVisible();
  expect(errors).toEqual([]);
});

test('an incident that leaves the list stays open, and j goes on from where it was', async ({
  page,
  server,
}) => {
  await explore(page, server);
  await choose(page, 'Assign', 'Unassigned');
  await expect(page).toHaveURL(/assignee%3Anone/);
  await cell(page, 'INC-32').click();
  await page.keyboard.press('m');
  await expect(cell(page, 'INC-32')).toHaveCount(0);
  await expect(control(page, 'Set assignee')).toContainText('Sample Analyst');
  await page.keyboard.press('j');
  await expect(page.getByRole('article', { name: 'INC-31' })).toBeVisible();
});

test('arrivals wait while a row is under the cursor', async ({ page, server }) => {
  await explore(page, server);
  await openFirst(page);
  const dialog = await drop(page, 'nmap.xml');
  await button(dialog, 'Import 3 events').click();
  await dialog.getByText('Close', { exact: true }).click();
  await expect(list(page)).toContainText('36 incidents');
  await expect(cell(page, 'INC-').first()).toHaveText('INC-34');
  await button(page, 'Show 2 new').click();
  await expect(cell(page, 'INC-').first()).toHaveText('INC-36');
});

test('a stale edit shows both values, and can be insisted on', async ({
  page,
  browser,
  server,
}) => {
  // This tab hears of no changes, as one on a bad connection would not.
  await page.addInitScript(() => {
    const listen = MessagePort.prototype.addEventListener;
    MessagePort.prototype.addEventListener = function (type, listener) {
      listen.call(this, type, (event) => event.data?.type === 'changes' || listener(event));
    };
  });
  await page.goto(server.setUpLink);
  await button(page, /Explore sample data/).click();
  await expect(list(page)).toBeVisible();
  // Another browser, because edits from one outbox follow each other without a conflict.
  const other = await browser.newPage();
  await explore(other, server);
  await openFirst(other);
  await page.goto(other.url());
  await expect(control(page, 'Set priority')).toContainText('P0');
  await choose(other, 'Set priority', 'P1');
  await expect(other.getByText('from P0 to P1')).toBeVisible();

  await choose(page, 'Set priority', 'P2');
  await expect(
    page.getByText('The priority was changed to P1 before your P2 arrived.'),
  ).toBeVisible();
  await button(page, 'Apply mine').click();
  await expect(other.getByText('from P1 to P2')).toBeVisible();
  await other.close();
});

test('a dropped file that is unclear is asked about, and one that is unknown is explained', async ({
  page,
  server,
}) => {
  await explore(page, server);
  let dialog = await drop(page, 'notes.json', '{"runs": []}');
  await expect(dialog.getByRole('alert')).toContainText('not from a scanner that Picket knows');
  await dialog.getByText('Close', { exact: true }).click();

  dialog = await drop(
    page,
    'list.csv',
    'title;severity;port;date\nOne;high;1;03/04/2026\nTwo;low;x;03/04/2026\n',
  );
  await button(dialog, 'The day comes first').click();
  await control(dialog, 'Module').click();
  await page.getByRole('option', { name: 'Dark web' }).click();
  await expect(dialog.getByRole('table', { name: 'Preview' })).toContainText('3 Apr 2026');
  await button(dialog, 'Import 1 event').click();
  await expect(dialog).toContainText('Imported 1 event and 1 incident.');
  await expect(dialog.getByRole('table', { name: 'Refused records' })).toContainText(
    'The port "x" is not a number.',
  );
});

test('a browser without shared workers is told, and still works', async ({ page, server }) => {
  await page.addInitScript(() => delete window.SharedWorker);
  await page.goto(server.setUpLink);
  await button(page, /Explore sample data/).click();
  await expect(page.getByText('does not support shared workers')).toBeVisible();
  await button(page, 'OK').click();
  await expect(list(page).getByText('34 incidents')).toBeVisible();
});

test('axe finds nothing serious in the palette or the list of keys', async ({ page, server }) => {
  await explore(page, server);
  for (const [key, role] of [
    ['Control+k', 'listbox'],
    ['?', 'dialog'],
  ]) {
    await page.keyboard.press(key);
    await expect(page.getByRole(role)).toBeVisible();
    await scan(page);
    await page.keyboard.press('Escape');
    await expect(page.getByRole(role)).toHaveCount(0);
  }
});

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing serious in the tables for screen readers, in the ${colorScheme} theme`, async ({
    page,
    server,
  }) => {
    await page.emulateMedia({ colorScheme });
    await explore(page, server);
    await button(page, 'Sample Analyst').click();
    await page.getByRole('menuitem', { name: 'Tables for screen readers' }).click();
    await expect(page.getByRole('menu')).toHaveCount(0);
    for (const name of ['Incidents', 'Events', 'Imports', 'Assets']) {
      await page.getByRole('link', { name: new RegExp(`^${name}`) }).click();
      const table = page.getByRole('table', { name: name.toLowerCase() });
      if (name !== 'Assets') await table.getByRole('cell').nth(1).click();
      await expect(
        name === 'Assets' ? table : page.getByRole('article').getByRole('heading', { level: 1 }),
      ).toBeVisible();
      await scan(page);
    }
    await page.getByRole('link', { name: 'Set up your own workspace' }).click();
    await button(page, /Create a local workspace/).click();
    await scan(page);
  });
}
