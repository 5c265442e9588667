import { expect } from '@playwright/test';
import Database from 'better-sqlite3';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { test } from './browser.ts';
import {
  button,
  cell,
  choose,
  control,
  explore,
  list,
  navigation,
  scan,
  watchErrors,
} from './journey.ts';

const pane = (page) => page.getByRole('article', { name: 'Event' });
const events = (page) => page.getByRole('region', { name: 'List of events' });

async function pick(page, key, name, typed) {
  await page.keyboard.press(key);
  await expect(page.getByLabel(`Filter: ${name}`)).toBeFocused();
  await page.keyboard.type(typed);
  await page.keyboard.press('Enter');
}

async function fromPalette(page, text) {
  await page.keyboard.press('Control+k');
  await page.getByPlaceholder('Search or run a command').fill(text);
  await page.keyboard.press('Enter');
}

async function openModule(page, key, row) {
  await fromPalette(page, `Go to ${MODULE_NAMES[key]}`);
  await expect(page).toHaveURL(new RegExp(`/events/${key}`));
  await cell(page, row).first().click();
  await expect(pane(page)).toContainText(MODULE_NAMES[key]);
}

test('a leaked account is revealed, triaged by keyboard and filtered', async ({ page, server }) => {
  const errors = watchErrors(page);
  await explore(page, server);
  await openModule(page, 'credentials', 'branch-07@');
  await expect(pane(page)).not.toContainText('sample-Ledger');
  await button(pane(page), 'Reveal password').click();
  await expect(pane(page)).toContainText('sample-Ledger-3');
  await expect(pane(page).getByRole('region', { name: 'Activity' })).toContainText(
    'revealed the password',
  );

  await pick(page, 'v', 'Set credential status', 'work');
  await pick(page, 'p', 'Set magnitude', 'high');
  await pick(page, 't', 'Change tags', 'amber');
  await pick(page, 't', 'Change tags', 'red');
  await pick(page, 't', 'Change tags', 'reset-sent');
  for (const key of ['m', 'r', 'Shift+V']) await page.keyboard.press(key);
  await expect(pane(page).getByRole('region', { name: 'Activity' })).toContainText(
    'Not VIP to VIP',
  );
  await scan(page);
  await page.reload();
  await expect(control(page, 'Set credential status')).toContainText('Working');
  await expect(control(page, 'Set magnitude')).toContainText('High');
  await expect(control(page, 'Set assignee')).toContainText('Sample Analyst');
  await expect(button(pane(page), 'Flag')).toHaveAttribute('aria-pressed', 'true');
  await expect(pane(page).getByRole('group', { name: 'Tags' })).toHaveText(
    /^credentialsTLP:REDreset-sent/,
  );
  await expect(pane(page)).not.toContainText('sample-Ledger');

  await pick(page, 's', 'Set status', 'clo');
  await page.getByRole('dialog').getByText('False positive').click();
  await button(page, 'Close event').click();
  await expect(page.getByRole('dialog')).toContainText('at least 10 characters');
  await page.getByRole('dialog').getByRole('textbox').fill('That mailbox was retired.');
  await page.keyboard.press('Control+Enter');
  await expect(pane(page)).toContainText('helpdesk@');
  await page.keyboard.press('Escape');

  await choose(page, 'Credential', 'Working');
  await expect(events(page)).toContainText('2 events');
  await button(page, 'Only VIP').click();
  await choose(page, 'Leak', 'Autumn combo list');
  await expect(events(page)).toContainText('1 event');
  await expect(cell(page, 'Closed - False Positive')).toBeVisible();

  await button(page, /was split from another/).click();
  await page.getByLabel('Split from', { exact: true }).selectOption('Dark web');
  await page.getByLabel('Day', { exact: true }).fill('2025-03-01');
  await button(page.getByRole('dialog'), 'Save').click();
  await expect(page.getByRole('note')).toContainText(
    'split from Dark web on 1 Mar 2025 at 00:00:00 UTC',
  );
  await page.getByRole('link', { name: 'Earlier findings are in Dark web' }).click();
  await expect(page.getByText('No events match')).toBeVisible();
  expect(errors).toEqual([]);
});

test('modules have their own views; events are added, gathered, and found by a pasted indicator', async ({
  page,
  server,
}) => {
  await explore(page, server);
  await openModule(page, 'stealer-logs', 'branch-07@');
  await expect(
    pane(page).getByRole('heading', { name: 'Compromised Computers detail' }),
  ).toBeVisible();
  await button(pane(page), 'Reveal raw data').click();
  await expect(pane(page)).toContainText('URL: hxxps://sso[.]examplebank[.]example/login');
  await openModule(page, 'fake-apps', 'Example Bank Plus');
  await expect(pane(page).getByRole('group', { name: 'Permissions' })).toContainText('READ_SMS');
  await openModule(page, 'card-leaks', '999901');
  await expect(pane(page)).toContainText('999901 •••••• 9054');
  await openModule(page, 'ssl', 'sso.');
  await expect(pane(page)).toContainText('Expires in 2 days');
  await page.keyboard.press('Escape');
  await choose(page, 'Expires', 'Within 14 days');
  await expect(events(page)).toContainText('2 events');

  await openModule(page, 'ports', 'jump.');
  await expect(pane(page)).toContainText('3389/tcp ms-wbt-server');
  await page.keyboard.press('n');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Title').fill('Telnet answers');
  await dialog.getByLabel('Magnitude').selectOption('Unclassified');
  await dialog.getByLabel('Host').fill('not a host');
  await dialog.getByLabel('Service').fill('telnet');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('is not a name or an address');
  await dialog.getByLabel('Host').fill('203[.]0[.]113[.]9:23');
  await page.keyboard.press('Enter');
  await expect(pane(page)).toContainText('In no incident');
  await pick(page, 'i', 'Choose an incident', '');
  await button(dialog, 'Make incident').click();
  await expect(pane(page)).toContainText('In INC-35');

  await cell(page, 'jump.').click();
  await page.keyboard.type('xi');
  await page.keyboard.type('telnet');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/INC-35/]);
  await page.keyboard.press('Enter');
  await expect(pane(page)).toContainText('In INC-35');

  await fromPalette(page, 'inc-35');
  await expect(page.getByRole('article', { name: 'INC-35' })).toContainText('Events (2)');
  await pick(page, '.', 'Incident actions', 'archive');
  await page.getByRole('link', { name: 'All events on 203.0.113.9' }).click();
  await cell(page, 'Telnet answers').click();
  await expect(control(page, 'Set status')).toHaveAttribute('title', /archived/);
  await expect(events(page)).toContainText('1 event');
  for (const [pasted, found] of [
    ['hxxps://examplebank-secure[.]test/verify/otp', 'Fake sign-in page'],
    ['payroll[@]examplebank[.]example', 'Staff accounts'],
    ['5A1F'.repeat(16), 'Repackaged'],
    ['cve-2021-41773', 'path traversal'],
  ]) {
    await fromPalette(page, pasted);
    await expect(cell(page, found)).toHaveCount(1);
    await expect(cell(page, 'INC-')).toHaveCount(1);
  }
});

test('tags are moved by dragging and by keyboard, and adopted', async ({ page, server }) => {
  await explore(page, server);
  await navigation(page).getByRole('link', { name: 'Tags' }).click();
  const tag = (name) =>
    page.getByRole('treeitem').filter({ has: page.getByText(name, { exact: true }) });
  const toast = (text) => page.locator('.bp6-toast', { hasText: text });
  await tag('git').dragTo(tag('secret'));
  await expect(tag('git')).toHaveAttribute('aria-level', '4');
  await tag('exposure').dragTo(tag('git'));
  await expect(toast('Invalid drop')).toBeVisible();
  await tag('All tags').click();
  await page.keyboard.press('Delete');
  await expect(toast('Invalid operation for a root tag')).toBeVisible();

  await tag('git').click();
  await page.keyboard.press('Shift+ArrowLeft');
  await expect(tag('git')).toHaveAttribute('aria-level', '3');
  await page.keyboard.press('Shift+ArrowUp');
  await expect(page.getByRole('treeitem', { name: /^(git|secret|rdp)$/ })).toHaveText([
    'git',
    'secret',
    'rdp',
  ]);

  await tag('Threat').click();
  await button(page, /^Adopt typosquat/).click();
  await expect(tag('typosquat')).toHaveAttribute('aria-level', '3');
  await tag('typosquat').click();
  await page.getByLabel('Title').fill('Lookalike');
  await page.keyboard.press('Enter');
  await expect(tag('Lookalike')).toBeVisible();
  await scan(page);
  await navigation(page).getByRole('link', { name: 'Events' }).click();
  await choose(page, 'Threat', 'Lookalike');
  await expect(events(page)).toContainText('2 events');
});

test('a shift is handed over, with a note and its open work', async ({ page, server }) => {
  await explore(page, server);
  await cell(page, 'INC-34').click();
  await page.keyboard.press('m');
  await expect(control(page, 'Set assignee')).toContainText('Sample Analyst');
  await navigation(page).getByRole('link', { name: 'Hand-over' }).click();
  const sections = page.getByRole('group', { name: 'What to show' });
  await expect(sections).toHaveText(/New 34.*Changed 0.*Unassigned 33.*Due 0.*Waiting 0.*Mine 1/);
  await choose(page, 'Next analyst', 'Sample Colleague');
  await button(sections, /^Mine/).click();
  await expect(list(page).getByText('1 incident', { exact: true })).toBeVisible();
  await page.keyboard.press('j');
  await pick(page, 'p', 'Set priority', '2');
  await expect(cell(page, 'P2')).toBeVisible();
  await expect(page.getByRole('article', { name: 'INC-34' })).toBeVisible();
  await page.keyboard.press('Escape');
  await page
    .getByLabel('Note', { exact: true })
    .fill('The registrar has promised an answer by nine.');
  await button(page, 'Hand over').click();
  const history = page.getByRole('region', { name: 'History' });
  await expect(history).toContainText(
    /Not yet accepted.*answer by nine.*Reassigned 1 incident.*INC-34/,
  );
  await expect(sections).toHaveText(/New 0.*Changed 0.*Mine 0/);

  // The sample colleague cannot sign in, so the hand-over is turned round.
  new Database(`${server.place[1]}/picket.db`)
    .exec('update handovers set from_user_id = to_user_id, to_user_id = from_user_id')
    .close();
  await page.reload();
  const offer = page.getByRole('region', { name: 'Waiting for you' });
  await expect(offer).toContainText(/Sample Colleague handed over to you.*by nine.*INC-34/);
  await expect(sections).toHaveText(/New 34/);
  await scan(page);
  await button(offer, 'Accept').click();
  await expect(history).toContainText('Accepted');
  await expect(offer).toHaveCount(0);
});
