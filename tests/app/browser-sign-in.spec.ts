import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { test as base, expect } from '@playwright/test';
import { TOTP } from 'otpauth';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { fixture, init, OWNER, picket, scratchFolder, serve } from '../support/programs.ts';
import { newSamlProvider } from '../support/saml-provider.ts';
import { button, scan, signIn } from './journey.ts';

const NEW = 'Another-horse-8';

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern
  server: async ({}, provide) => {
    const folder = scratchFolder();
    const place = ['--data', folder];
    const { org_id, api_token } = await init(place);
    const server = await serve(place);
    const as = (access_token) =>
      createApi(
        createHttpSend(() => server.url),
        { tokens: { access_token } },
      );
    await provide({ ...server, place, as, call: as(api_token), params: { org_id } });
    await server.stop();
    fs.rmSync(folder, { recursive: true });
  },
});

const heading = (page, name) => page.getByRole('heading', { name, exact: true });

async function chooseNew(page, action) {
  await page.getByLabel('New password').fill(NEW);
  await page.getByLabel('Confirm password').fill(NEW);
  await button(page, action).click();
}

test('an authenticator, a password change and an API token, from the screens', async ({
  page,
  server,
}) => {
  await page.goto(`${server.url}/auth?redirectTo=%2Fsettings%2Fsecurity`);
  await expect(heading(page, 'Sign in')).toBeVisible();
  await signIn(page);
  await button(page, 'Use an authenticator app').click();
  await page.getByLabel('Your password').fill(OWNER.password);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible();
  await scan(page);
  const totp = new TOTP({ secret: await page.getByLabel('the key').inputValue() });
  await page.getByLabel('Verification code').fill(totp.generate());
  await button(page, 'Turn on').click();
  const spare = await page.getByRole('dialog').getByRole('listitem').first().textContent();
  await scan(page);
  await button(page, 'I have saved them').click();
  await expect(page.getByText('You have 10 recovery codes left')).toBeVisible();
  await scan(page);

  await page.getByLabel('Current password').fill(OWNER.password);
  await chooseNew(page, 'Change password');
  await expect(page.getByText('Signed out after a password change')).toBeVisible();
  await signIn(page, NEW);
  await page.getByLabel('Code').fill('wrong');
  await button(page, 'Verify').click();
  await expect(page.getByText('Incorrect 2FA code')).toBeVisible();
  await scan(page);
  await page.getByLabel('Code').fill(spare);
  await button(page, 'Verify').click();

  await page.getByRole('link', { name: 'API tokens' }).click();
  await button(page, 'New token').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Dashboard');
  await dialog.getByLabel('Incidents').selectOption('Read');
  await dialog.getByLabel('Expires').selectOption('30');
  await button(page, 'Create token').click();
  const script = server.as(await page.getByLabel('the token').inputValue());
  await button(page, 'Done').click();
  expect((await script('listIncidents', { body: {} })).total).toBe(0);
  await expect(page.getByText('Expires in 30 days')).toHaveCount(2);
  await scan(page);
  await button(page, 'Revoke Dashboard').first().click();
  await button(page, 'Revoke').click();
  await expect(page.getByText('Expires in 30 days')).toHaveCount(0);
  await expect(script('listIncidents', { body: {} })).rejects.toMatchObject({ status: 401 });

  await page.goto(`${server.url}/auth?redirectTo=${encodeURIComponent('/.//elsewhere.test')}`);
  await expect(page).toHaveURL(new RegExp(`^${server.url}/(overview|incidents)`));
});

test('a reset link sets a password once, and then has expired', async ({ page, server }) => {
  const { call, params } = server;
  const email = 'analyst@acme.example';
  const invited = await call('inviteMember', { params, body: { email, role_id: 'org-user' } });
  const token = invited.invitation.link.split('#')[1];
  await call('joinByInvitation', {
    body: { token, password: OWNER.password, first_name: 'Night', second_name: 'Shift' },
  });
  const { session } = await call('signIn', { body: { ...OWNER, email } });
  await page.goto(`${server.url}/settings/members?open=${session.uid}`);
  await signIn(page);
  await expect(button(page, 'Reset 2FA')).toBeDisabled();
  await button(page, 'Password reset link').click();
  const link = await page.getByLabel('the link').inputValue();

  await page.goto(link);
  await expect(page.getByText(`For ${email}`)).toBeVisible();
  await chooseNew(page, 'Set password');
  await expect(heading(page, 'Your password is changed')).toBeVisible();
  await call('signIn', { body: { email, password: NEW } });
  await page.reload();
  await expect(heading(page, 'This Page Has Expired')).toBeVisible();
  await button(page, 'Request New Reset Link').click();
  await expect(page.getByLabel('the command')).toHaveValue('picket reset-password');
  await scan(page);
});

test('single sign-on is set up, tested, linked and used, across sites', async ({
  page,
  server,
}) => {
  const provider = newSamlProvider();
  const site = createServer(({ url }, response) => {
    if (!url.startsWith('/sso')) return response.end();
    const { consumer, form } = provider.answer(`http://localhost${url}`, { sub: 'staff-1' });
    const inputs = Object.entries(form).map(
      ([name, value]) => `<input name="${name}" value="${value}">`,
    );
    response.setHeader('content-type', 'text/html');
    return response.end(
      `<body onload="document.forms[0].submit()"><form method="post" action="${consumer}">${inputs.join('')}</form>`,
    );
  });
  await once(site.listen(0, '127.0.0.1').unref(), 'listening');

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`${server.url}/settings/sign-in`);
  await signIn(page);
  await page.getByLabel('Latest passwords').fill('5');
  await button(page, 'Save policy').click();
  await expect(page.getByText('The password policy was saved')).toBeVisible();
  await button(page, 'Set up single sign-on').click();
  await page.getByLabel('Protocol').selectOption('saml');
  await page.getByLabel('Sign-in name').fill('acme');
  await page.getByLabel("The provider's entity ID").fill(provider.settings.issuer);
  await page.getByLabel('Its sign-in address').fill(`http://localhost:${site.address().port}/sso`);
  await page.getByLabel('Its signing certificate').fill(provider.settings.certificate);
  await scan(page);
  await button(page, 'Save single sign-on').click();
  await button(page, 'Test').click();
  await expect(page.getByText('The test passed: the provider named staff-1')).toBeVisible();
  await expect(page.getByLabel('Allow single sign-on only')).toBeEnabled();
  await scan(page);

  await page.getByRole('link', { name: 'Security' }).click();
  await expect(page.getByText('cannot repeat your last 5 passwords')).toBeVisible();
  await button(page, 'Link').click();
  await expect(button(page, 'Unlink')).toBeVisible();
  await button(page, OWNER.email).click();
  await page.getByRole('menuitem', { name: 'Log out' }).click();
  await button(page, 'Use single sign-on').click();
  await page.getByLabel('Work e-mail or sign-in name').fill('acme');
  await scan(page);
  await button(page, 'Continue').click();
  await expect(page.getByText('they cannot manage the account')).toBeVisible();
  site.close().closeAllConnections();
});

test('after a time-out a P0 is announced; without the server the tab locks', async ({
  page,
  server,
}) => {
  await page.goto(`${server.url}/provider/sessions`);
  await signIn(page);
  await page.getByLabel('Minutes without activity').fill('0.1');
  await page.getByLabel('Minutes from the warning').fill('0.1');
  await scan(page);
  await button(page, 'Save').click();
  await expect(page.getByRole('alertdialog', { name: 'Are you still there?' })).toBeVisible({
    timeout: 40_000,
  });
  await scan(page);
  await expect(page.getByText('Logged out due to inactivity')).toBeVisible({ timeout: 40_000 });
  await picket(['import', fixture('nuclei.jsonl'), ...server.place]);
  await expect(page.getByText(/P0 incidents? ha(s|ve) arrived/)).toBeVisible({ timeout: 30_000 });
  await scan(page);

  await signIn(page);
  const unsent = page.getByLabel('Seconds before its expiry');
  await unsent.fill('123');
  await server.stop();
  const lock = page.getByRole('dialog', { name: 'Picket is locked' });
  await expect(lock).toBeVisible({ timeout: 40_000 });
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await page.keyboard.type('guess\n');
  await expect(lock.getByText('The password is wrong')).toBeVisible();
  await scan(page);
  await expect(lock).toContainText(`For ${OWNER.email}`);
  await lock.getByLabel('Password').fill(OWNER.password);
  await button(lock, 'Unlock').click();
  await expect(lock).toHaveCount(0);
  await expect(unsent).toHaveValue('123');
});
