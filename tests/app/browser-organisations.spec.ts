import { expect } from '@playwright/test';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { png } from '../support/pictures.ts';
import { init, OWNER } from '../support/programs.ts';
import { test } from './browser.ts';
import { button, cell, choose, goToSetting, scan, watchErrors } from './journey.ts';

const PASSWORD = 'Joined-by-l1nk';

const dialog = (page) => page.getByRole('dialog').or(page.getByRole('alertdialog'));
const pane = (page) => page.getByRole('article');
const field = (scope, label) => scope.getByLabel(label, { exact: true });
const row = (page, text) => cell(page, text).first();
async function fill(scope, values) {
  for (const [label, value] of Object.entries(values)) await field(scope, label).fill(value);
}

async function signInAsProvider(page, server) {
  await page.goto(`${server.url}/provider/organisations`);
  await fill(page, { 'E-mail': OWNER.email, Password: OWNER.password });
  await page.keyboard.press('Enter');
  await button(page, 'Accept cookies').click();
}

/** Finishes the open invitation dialog, and joins by its link in a browser of their own. */
async function inviteAndJoin(page, browser, email, name) {
  await field(dialog(page), 'E-mail').fill(email);
  await button(dialog(page), 'Invite').click();
  const link = await field(page, 'the invitation link').inputValue();
  await scan(page);
  await button(page, 'Done').click();

  const theirs = await (await browser.newContext()).newPage();
  await theirs.goto(link);
  await fill(theirs, { 'First name': name, Password: PASSWORD, 'Confirm password': 'another' });
  await button(theirs, 'Create account').click();
  await expect(theirs.getByText("Password & confirm password don't match")).toBeVisible();
  await scan(theirs);
  await field(theirs, 'Confirm password').fill(PASSWORD);
  await button(theirs, 'Create account').click();
  await expect(theirs.getByRole('heading', { name: 'Overview' })).toBeVisible();
  await button(theirs, 'Accept cookies').click();
  return theirs;
}

test('a provider takes on a customer, whose owner builds a team', async ({
  page,
  browser,
  server,
}) => {
  const errors = watchErrors(page);
  const { api_token } = await init(server.place);
  await signInAsProvider(page, server);

  await test.step('the provider sets the terms', async () => {
    await button(page, 'New organisation').click();
    await field(dialog(page), 'Name').fill('Example Bank');
    await button(page, 'Create').click();
    await fill(pane(page), { 'User quota': '5', 'Last day': '2099-12-31' });
    await pane(page).getByText('Card leaks').click();
    await button(pane(page), 'Save').click();
    await expect(pane(page).getByRole('checkbox', { name: 'Card leaks' })).not.toBeChecked();
    await expect(page.getByText('Saved', { exact: true })).toBeVisible();
    await scan(page);

    await page.getByRole('tab', { name: 'Contracts' }).click();
    await button(page, 'Add contract').click();
    await field(dialog(page), 'Product').selectOption('Takedowns');
    await fill(dialog(page), {
      'Start date': '2020-01-01',
      'End date': '2099-12-31',
      Credits: '40',
      'Renewal recipients': 'buyer@gmail.com',
    });
    await button(dialog(page), 'Add').click();
    await expect(page.getByText('buyer@gmail.com is a personal address')).toBeVisible();
    await field(dialog(page), 'Renewal recipients').fill('buyer@bank.example');
    await button(dialog(page), 'Add').click();
    await expect(pane(page).getByText('40 of 40')).toBeVisible();
    await scan(page);
    await button(page, 'Invite its owner').click();
  });
  const owner = await inviteAndJoin(page, browser, 'owner@bank.example', 'Bank Owner');

  await test.step('the owner fills in a profile and makes a subgroup', async () => {
    await owner.goto(`${server.url}/settings/profile`);
    await field(owner, 'Picture')
      .and(owner.locator('input'))
      .setInputFiles({ name: 'me.png', mimeType: 'image/png', buffer: png(600, 400) });
    await expect(owner.locator('.picture-field img')).toHaveJSProperty('naturalWidth', 256);
    await fill(owner, { Department: 'Security operations', 'Job title': 'SOC manager' });
    await owner.getByRole('link', { name: 'General', exact: true }).click();
    await button(owner, 'Keep editing').click();
    await expect(field(owner, 'Job title')).toHaveValue('SOC manager');
    await button(owner, 'Save').click();
    await expect(owner.getByText('Saved', { exact: true })).toBeVisible();
    await scan(owner);
    await goToSetting(owner, 'General');
    await expect(owner.getByText('40 left')).toBeVisible();
    await expect(owner.getByText('1 of 5')).toBeVisible();
    await scan(owner);

    await goToSetting(owner, 'Subgroups');
    await button(owner, 'New subgroup').click();
    await field(dialog(owner), 'Name').fill('Retail');
    await button(owner, 'Create').click();
    await expect(pane(owner).getByText('Subgroup of Example Bank')).toBeVisible();
    await scan(owner);
    await goToSetting(owner, 'Members');
    await expect(owner.getByText('1 member')).toBeVisible();
    await button(owner, 'Invite').click();
    await dialog(owner).getByText('Retail').click();
  });
  const analyst = await inviteAndJoin(owner, browser, 'night@bank.example', 'Night Shift');

  await test.step('the analyst switches organisation, and a restriction arrives at once', async () => {
    await analyst.goto(`${server.url}/asset-inventory`);
    await button(analyst, 'Example Bank').click();
    await analyst.keyboard.type('ret');
    await analyst.keyboard.press('Enter');
    await button(analyst, 'Retail').click();
    await scan(analyst);
    await analyst.getByRole('option', { name: /^Example Bank/ }).click();
    await expect(button(analyst, 'Add asset')).toBeEnabled();

    await row(owner, 'Night Shift').click();
    await expect(field(owner, 'Role in Retail')).toHaveValue('org-user');
    await scan(owner);
    await owner.getByRole('tab', { name: 'Permissions' }).click();
    await field(pane(owner), 'Assets').getByText('Restricted').click();
    await expect(analyst.getByText('Contact your Org Admin to enable')).toBeVisible();
    await scan(owner);
    await scan(analyst);
  });

  await test.step("a stranger's organisation is refused, until its invitation is accepted", async () => {
    await analyst.goto(`${server.url}/incidents${new URL(page.url()).search}`);
    await expect(analyst.getByText('You have no access to this organisation')).toBeVisible();
    await scan(analyst);
    await goToSetting(page, 'Members');
    await expect(page.getByText('1 member')).toBeVisible();
    await button(page, 'Invite').click();
    await field(dialog(page), 'E-mail').fill('night@bank.example');
    await button(dialog(page), 'Invite').click();
    const link = await field(page, 'the invitation link').inputValue();
    await button(page, 'Done').click();
    await expect(analyst.getByRole('heading', { name: 'Overview' })).toBeVisible();

    await analyst.goto(link);
    await button(analyst, 'Accept').click();
    const mine = 'Mine-al0ne';
    await fill(analyst, {
      'Current password': PASSWORD,
      'New password': mine,
      'Confirm password': mine,
    });
    await button(analyst, 'Accept').click();
    await expect(button(analyst, 'Acme')).toBeVisible();
  });

  await test.step("an unlicensed module gives the provider's address for sales", async () => {
    await owner.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await owner.goto(`${server.url}/events/card-leaks`);
    await button(owner, 'Contact sales').click();
    await expect(owner.getByText(`Copied ${OWNER.email}, the address of Acme`)).toBeVisible();
    expect(await owner.evaluate(() => navigator.clipboard.readText())).toBe(OWNER.email);
    await owner.goto(`${server.url}/settings`);
  });

  await test.step('a demo request reaches the provider', async () => {
    await goToSetting(owner, 'Permissions');
    await button(owner, 'Request a demo').click();
    await field(owner, 'What would you like to see?').fill('How cards are matched');
    await button(owner, 'Send request').click();
    await goToSetting(page, 'Demo requests');
    await row(page, 'Card leaks').click();
    await expect(pane(page).getByText('How cards are matched')).toBeVisible();
    await scan(page);
  });

  await test.step('a removed member is signed out, and the log has it all', async () => {
    await goToSetting(owner, 'Members');
    await row(owner, 'Night Shift').click();
    await button(owner, 'Remove…').click();
    await button(dialog(owner), 'Remove').click();
    await expect(analyst.getByRole('heading', { name: 'Sign in' })).toBeVisible();
    await goToSetting(owner, 'User activity');
    await choose(owner, 'User', 'Bank Owner');
    await expect(
      row(owner, 'Changed permission for Assets from inherited to Restricted'),
    ).toBeVisible();
    await scan(owner);
    await button(owner, 'Excel…').click();
    const [download] = await Promise.all([
      owner.waitForEvent('download'),
      button(dialog(owner), 'Download').click(),
    ]);
    expect(download.suggestedFilename()).toMatch(/^User activity \d{4}-\d\d-\d\d\.xlsx$/);
  });

  await test.step('read-only mode and another region are explained', async () => {
    await goToSetting(page, 'Regions');
    await button(page, 'Add region').click();
    await fill(dialog(page), {
      Name: 'Europe',
      'Where its users sign in': 'https://eu.picket.example',
      Countries: 'de fr',
    });
    await button(dialog(page), 'Save').click();
    await expect(page.getByText('Germany, France')).toBeVisible();
    await goToSetting(page, 'All users');
    await row(page, 'Bank Owner').click();
    await scan(page);
    await goToSetting(page, 'Organisations');
    await row(page, 'Example Bank').click();
    await pane(page).getByText('Enforce read-only mode').click();
    await button(pane(page), 'Save').click();
    await expect(
      owner.getByText('The provider has put this organisation in read-only mode'),
    ).toBeVisible();
    await page.getByRole('tab', { name: 'Account' }).click();
    await field(page, 'Pinned to region').selectOption('Europe');
    await field(pane(page), 'Name').fill('Typed here');
    const org_id = new URL(page.url()).searchParams.get('open');
    const api = createApi(
      createHttpSend(() => server.url),
      { tokens: { access_token: api_token } },
    );
    await api('editCustomer', { params: { org_id }, body: { name: 'Saved elsewhere' } });
    await expect(pane(page).getByRole('heading', { name: 'Saved elsewhere' })).toBeVisible();
    await button(pane(page), 'Save').click();
    await expect(
      page.getByText('changed to "Saved elsewhere" before your "Typed here"'),
    ).toBeVisible();
    await button(pane(page), 'Save').click();
    await expect(owner.getByText('Sign in at https://eu.picket.example')).toBeVisible();
    await scan(page);
    await scan(owner);
  });
  expect(errors).toEqual([]);
});
