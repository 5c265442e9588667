import path from 'node:path';
import { expect } from '@playwright/test';
import Database from 'better-sqlite3';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { startOidcProvider } from '../support/oidc-provider.ts';
import { OWNER } from '../support/programs.ts';
import { test } from './desktop.ts';
import { button, createWorkspace, signIn } from './journey.ts';

test('OpenID Connect goes through the system browser; an expired password is renewed', async ({
  desktop,
}) => {
  const { page } = await desktop.launch();
  await createWorkspace(page);
  const { url, secret } = desktop.owner();
  const body = { allowed_ranges: ['127.0.0.1/32'] };
  await createHttpSend(() => url)(
    'changeNetworkSettings',
    { body },
    { tokens: { access_token: secret } },
  );
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('link', { name: 'Sign-in' }).click();
  await button(page, 'Set up single sign-on').click();
  const idp = await startOidcProvider(await page.getByLabel('the callback address').inputValue());
  idp.person = {
    sub: 'n-1',
    email: 'night@acme.example',
    given_name: 'Night',
    family_name: 'Shift',
  };
  await page.getByLabel('Sign-in name').fill('acme');
  await page.getByLabel('Issuer').fill(idp.settings.issuer);
  await page.getByLabel('Client ID').fill(idp.settings.client_id);
  await page.getByLabel('Client secret').fill(idp.settings.client_secret);
  await page.getByLabel('Newcomers').selectOption('org-user');
  await button(page, 'Save single sign-on').click();
  await page.getByLabel('Mail domains').fill('acme.example');
  await button(page, 'Save domains').click();
  await page.getByText('Passwords expire', { exact: true }).click();
  await button(page, 'Save policy').click();
  await expect(page.getByText('The password policy was saved')).toBeVisible();

  new Database(path.join(desktop.workspace, 'picket.db'))
    .exec('update users set created_at = 0')
    .close();
  await page.evaluate(() => window.picket.invoke('refetchToken', null));
  await expect(page.getByText('It must be changed every 90 days')).toBeVisible();
  await button(page, 'Back').click();

  await button(page, 'Use single sign-on').click();
  await page.getByLabel('Work e-mail or sign-in name').fill('night@acme.example');
  await button(page, 'Continue').click();
  await expect(page.getByRole('dialog', { name: 'Continue in your browser' })).toBeVisible();
  await expect.poll(desktop.opened).toContain(idp.settings.issuer);
  const landing = await fetch(await idp.visit(desktop.opened().trim()));
  expect(await landing.text()).toContain('go back to Picket');
  await button(page, 'Night Shift').click();
  await page.getByRole('menuitem', { name: 'Log out' }).click();
  await expect(fetch(landing.url)).rejects.toThrow('fetch failed');
  await idp.stop();

  await signIn(page);
  await page.getByLabel('New password').fill(`${OWNER.password}!`);
  await page.getByLabel('Confirm password').fill(`${OWNER.password}!`);
  await button(page, 'Change and sign in').click();
  await expect(button(page, 'Day Shift')).toBeVisible();
});
