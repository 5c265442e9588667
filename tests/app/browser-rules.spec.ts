import { expect } from '@playwright/test';
import { importInto } from './findings.ts';
import { button, cell, choose, control, navigation, scan, signIn, watchErrors } from './journey.ts';
import { staffed as test } from './staffed.ts';

const pane = (page) => page.getByRole('article', { name: 'Alert rule' });
const backTest = (page) => page.getByRole('complementary', { name: 'Back-test' });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const field = (scope, name) => scope.getByLabel(name, { exact: true });
const tick = (scope, name) => scope.getByText(name, { exact: true }).click();

const RULE = {
  title: 'Payment hosts',
  description: 'Anything on a payment host is urgent.',
  menu_key: 'web-apps',
  query: 'host:*.pay.example',
  priority: 0,
};

const FINDINGS = [
  'web-apps,Debug page is open,info,eu.pay.example',
  'web-apps,Directory listing,info,eu.pay.example',
  'web-apps,Debug page is open,info,us.pay.example',
  'web-apps,Debug page is open,info,blog.example',
];

async function openRules(page, owner) {
  await page.goto(owner.url);
  await signIn(page);
  await navigation(page).getByRole('link', { name: 'Alert rules' }).click();
  await expect(cell(page, 'Web apps findings')).toBeVisible();
}

test('a rule is tested, saved, applied, revised and traced from its incident', async ({
  page,
  owner,
}) => {
  const errors = watchErrors(page);
  await importInto(owner.call, owner.org_id, FINDINGS);
  await openRules(page, owner);
  await page.keyboard.press('Shift+N');
  await button(page, 'Create rule').click();
  for (const message of ['less than 5 characters', "Filter query can't be", "Priority can't be"])
    await expect(page.getByText(message)).toBeVisible();

  await field(page, 'Name').fill(RULE.title);
  await field(page, 'Description').fill(RULE.description);
  await field(region(page, 'Filter'), 'Module').selectOption('web-apps');
  await button(page, 'Reset').click();
  await expect(region(page, 'Filter')).toContainText('where magnitude is low, medium or high');
  await field(page, 'Filter query').fill(RULE.query);
  await field(page, 'Priority').selectOption('P0');
  await expect(backTest(page)).toContainText('would have made 3 incidents and 0 alerts');
  await tick(page.getByRole('group', { name: 'Group by' }), 'Issue');
  await tick(page, 'Send alerts');
  await button(page, 'Create rule').click();
  await expect(page.getByText('Add an address, a group or an integration.')).toBeInViewport();
  await field(page, 'E-mail addresses').fill('soc@acme.example');
  await expect(backTest(page)).toContainText('would have made 2 incidents and 1 alert');
  await backTest(page).getByText('apply it to 3 past events').click();
  await scan(page);
  await button(page, 'Create rule').click();
  await expect(pane(page)).toContainText('2 by this version');

  await page.keyboard.press('e');
  await field(page, 'Threshold').fill('2');
  await expect(backTest(page)).toContainText('Against version 1: 0 new, 1 gone, 0 changed.');
  await expect(backTest(page).getByRole('row', { name: /Gone/ })).toContainText('us.pay');
  await button(page, 'Cancel').click();
  await button(page, 'Keep editing').click();
  await button(page, 'Save').click();
  await page.getByRole('tab', { name: 'Versions' }).click();
  await expect(region(page, 'Version 2')).toContainText('Every event → 2 events within 1 day');

  await region(page, 'Version 1').getByRole('link', { name: '2 incidents' }).click();
  await expect(page.getByTitle('rule is “Payment hosts”')).toBeVisible();
  await cell(page, 'us.pay').click();
  await expect(region(page, 'Alert rule')).toContainText('because host matches *.pay.example');
  const [incident] = (await owner.call('listIncidents', { body: { query: 'host:us.*' } })).items;
  await page.getByRole('link', { name: '“Payment hosts”, version 1' }).click();
  await expect(region(page, 'Version 1').getByText('Every event')).toBeVisible();
  await owner.call('editIncident', {
    params: { id: incident.incident_id },
    body: {
      revision: incident.revision,
      status: 'closed',
      close_reason: 'false-positive',
      comment: 'It is a decoy page.',
    },
  });
  await expect(region(page, 'Record')).toContainText('100%1 of 1 closed incident');
  await expect(cell(page, '100%')).toBeVisible();
  await scan(page);

  await button(region(page, 'Version 1'), 'Restore…').click();
  await expect(field(page, 'Threshold')).toHaveValue('1');
  await button(page, 'Save').click();
  await expect(pane(page)).toContainText('version 3');
  expect(errors).toEqual([]);
});

test('a built-in rule is locked, disabled when it does nothing, and cloned', async ({
  page,
  owner,
}) => {
  const errors = watchErrors(page);
  await openRules(page, owner);
  await cell(page, 'Web apps findings').click();
  await expect(button(pane(page), 'Delete')).toBeDisabled();
  await button(pane(page), 'Edit').click();
  await expect(field(page, 'Name')).toBeDisabled();
  await expect(field(page, 'Filter query')).toBeDisabled();
  await tick(page, 'Open incidents');
  await expect(page.getByText('Alerts need incident settings enabled.')).toBeVisible();
  await button(page, 'Save').click();
  await button(page.getByRole('alertdialog'), 'Cancel').click();
  await expect(page.getByText('The rule was not saved.')).toBeVisible();
  await button(page, 'Save').click();
  await button(page, 'Save and disable').click();
  await expect(pane(page)).toContainText('Disabled');

  await button(pane(page), 'Clone…').click();
  await field(page, 'Name').fill('');
  await button(page, 'Clone').click();
  await expect(page.getByText('Name Required')).toBeVisible();
  await field(page, 'Name').fill('Weekly web report');
  await button(page, 'Clone').click();
  await expect(page.getByText('Enable the rule to edit its report status.')).toBeVisible();
  await tick(region(page, 'Status'), 'Enabled');
  await tick(page, 'Send a scheduled report');
  await field(page, 'Report title').fill('web findings');
  await field(page, 'E-mail addresses').fill('lead');
  await field(page, 'Follow-up scans').selectOption('custom');
  await button(page, 'Save').click();
  await expect(page.getByText('lead is not a valid e-mail address')).toBeVisible();
  await expect(page.getByText('takes only letters, digits and underscores')).toBeVisible();
  await expect(page.getByText('needs its number of days')).toBeVisible();
  await field(page, 'Report title').fill('web_findings');
  await field(page, 'E-mail addresses').fill('lead@acme.example');
  await field(page, 'Days between scans').fill('14');
  await button(page, 'Save').click();
  await expect(pane(page)).toContainText('Reports only');
  await expect(pane(page)).toContainText('web_findings, weekly at 9:00 AM');
  await expect(pane(page)).toContainText('Every 14 days');

  await expect(cell(page, 'Weekly web report')).toBeVisible();
  await page.keyboard.press('x');
  await button(region(page, 'Selection'), 'Follow-up scans…').click();
  await button(page.getByRole('dialog'), 'Save').click();
  await expect(pane(page)).toContainText('Automatic');
  await button(pane(page), 'Owner…').click();
  await field(page, 'New owner').selectOption({ index: 1 });
  await button(page, 'Change owner').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await button(pane(page), 'Delete').click();
  await button(page.getByRole('alertdialog'), 'Delete').click();
  await expect(cell(page, 'Weekly web report')).toBeHidden();
  expect(errors).toEqual([]);
});

test("a rule reaches subgroups, survives a colleague's save and pauses with the licence", async ({
  page,
  owner,
}) => {
  const errors = watchErrors(page);
  const subgroup = (name) =>
    owner.call('createSubgroup', { params: { org_id: owner.org_id }, query: {}, body: { name } });
  const [north] = [await subgroup('North'), await subgroup('South')];
  await importInto(owner.call, north.id, FINDINGS);
  const alerts = { enabled: true, recipients: { emails: ['soc@acme.example'] } };
  const rule = await owner.call('createRule', { body: { ...RULE, alerts } });
  await openRules(page, owner);
  await cell(page, RULE.title).click();
  await button(pane(page), 'Edit').click();

  await field(page, 'Applies to').selectOption('chosen');
  await button(page, 'Save').click();
  await expect(page.getByText('Choose at least one organisation.')).toBeInViewport();
  const terms = page.getByRole('group', { name: 'North' });
  await tick(terms, 'North');
  await button(terms, 'Adjust').click();
  await field(terms, 'Exception').fill('host:us.*');
  await field(terms, 'E-mail addresses').fill('north@acme.example');
  await expect(backTest(page)).toContainText('would have made 2 incidents');
  await scan(page);

  await owner.call('editRule', { params: { id: rule.id }, body: { ...rule, priority: 2 } });
  await expect(page.getByRole('alert').filter({ hasText: 'saved version 2' })).toContainText(
    'P0 → P2',
  );
  await button(page, 'Keep my changes').click();
  await button(page, 'Save').click();
  await expect(pane(page)).toContainText(
    'Applies; except host:us.*; also alerts north@acme.example',
  );
  await button(pane(page), 'Apply to past…').click();
  await expect(page.getByRole('dialog')).toContainText('It takes 2 such events.');
  await button(page, 'Apply').click();
  await pane(page).getByRole('link', { name: '2 incidents' }).click();
  await expect(cell(page, 'Directory listing')).toBeVisible();

  await page.goto(`${owner.url}/rules?org=${owner.org_id}`);
  await page.getByRole('radio', { name: 'Subgroups' }).click();
  await expect(page).toHaveTitle(/North/);
  await choose(page, 'Subgroup', 'South');
  await expect(page).toHaveTitle(/South/);
  await expect(button(page, 'New rule')).toHaveAttribute('title', /only on the Primary Org tab/);
  await scan(page);
  await page.getByRole('radio', { name: 'Primary Org' }).click();
  await expect(button(page, 'New rule')).toBeEnabled();

  await page.goto(`${owner.url}/rules?org=${north.id}&open=${rule.id}`);
  await expect(pane(page)).toContainText('is changed there');
  await expect(button(page, 'New rule')).toBeDisabled();
  await owner.setTerms({ expiry_date: '2020-01-01' });
  await expect(pane(page)).toContainText('Alerts are paused');
  expect(errors).toEqual([]);
});

test('an event starts a suppression, which explains itself and can be ended', async ({
  page,
  owner,
}) => {
  const errors = watchErrors(page);
  await importInto(owner.call, owner.org_id, FINDINGS);
  await openRules(page, owner);
  await page.keyboard.press('Alt+2');
  await cell(page, 'Directory listing').click();
  await button(page, 'Suppress…').click();
  const dialog = page.getByRole('dialog');
  await expect(field(dialog, 'Filter')).toHaveValue(
    'issue:"Directory listing" host:eu.pay.example',
  );
  await field(dialog, 'Filter').fill('host:eu.pay.example');
  await field(dialog, 'Expires').fill('2020-01-01T09:00');
  await button(dialog, 'Suppress').click();
  await expect(dialog).toContainText('Give a reason of at least 10 characters');
  await expect(dialog).toContainText('Choose a time in the future.');
  await field(dialog, 'Reason').fill('A penetration test is under way.');
  await field(dialog, 'Expires').fill(new Date(Date.now() + 3e8).toISOString().slice(0, 16));
  await button(dialog, 'Suppress').click();
  await expect(dialog).toBeHidden();

  await importInto(owner.call, owner.org_id, ['web-apps,SQL injection,high,eu.pay.example']);
  await page.keyboard.press('Alt+5');
  await page.getByRole('radio', { name: 'Suppressions' }).click();
  await cell(page, 'A penetration test').click();
  const suppression = page.getByRole('article', { name: 'Suppression' });
  await expect(suppression).toContainText('Holds back1 event');
  await scan(page);
  await button(suppression, 'End now').click();
  await button(page, 'End it').click();
  await expect(suppression).toContainText('Expired');
  await suppression.getByRole('link', { name: 'Show the events that match' }).click();
  await cell(page, 'SQL injection').click();
  await expect(page.getByRole('article', { name: 'Event' })).toContainText(
    /Suppressed until .*A penetration test is under way/,
  );
  expect(errors).toEqual([]);
});

test("a rule's assets are picked into its filter, up to the maximum", async ({ page, owner }) => {
  await importInto(owner.call, owner.org_id, FINDINGS);
  for (const value of ['pay.example', 'blog.example'])
    await owner.call('addAsset', { body: { value } });
  await openRules(page, owner);
  await page.keyboard.press('Shift+N');
  await field(region(page, 'Filter'), 'Module').selectOption('web-apps');
  await field(page, 'Priority').selectOption('P0');
  const query = field(page, 'Filter query');
  await choose(page, 'Assets', 'blog.example');
  await expect(query).toHaveValue('asset:blog.example');
  await query.fill('debug OR listing');
  await query.blur();
  await choose(page, 'Assets', 'pay.example');
  await expect(backTest(page)).toContainText('would have made 3 incidents');
  await choose(page, 'Assets', 'blog.example');
  await expect(query).toHaveValue('(debug OR listing) asset:pay.example,blog.example');
  await scan(page);
  await button(page.getByRole('group', { name: 'Assets' }), /^Remove/)
    .first()
    .click();
  await expect(query).toHaveValue('(debug OR listing) asset:blog.example');

  await query.fill(`asset:${Array.from({ length: 100 }, (_, at) => `a${at}.example`).join()}`);
  await expect(page.getByText('A maximum of 100 assets can be selected')).toBeVisible();
  await expect(control(page, 'Assets')).toBeDisabled();
});
