import path from 'node:path';
import { expect } from '@playwright/test';
import { startPostgres } from '../support/postgres.ts';
import { fixture, init, OWNER, picket, serve } from '../support/programs.ts';
import { test } from './desktop.ts';
import { button, cell, scan, signIn } from './journey.ts';

test('the local workspace moves to a team server from the settings', async ({ desktop }) => {
  test.skip(!process.env.PICKET_TEST_POSTGRES);
  const postgres = await startPostgres();
  const place = ['--database', `${postgres.url}/postgres`];
  const env = { PICKET_KEY_FILE: path.join(desktop.env.HOME, 'team.key') };
  const [, { org_id }] = await Promise.all([init(place, env), init([], desktop.env)]);
  const [team] = await Promise.all([
    serve(place, 0, env),
    picket(['import', fixture('nuclei.jsonl')], desktop.env),
  ]);
  try {
    const { page } = await desktop.launch();
    await expect(button(page, 'Sign in')).toBeVisible();
    await Promise.all([
      page.waitForEvent('load'),
      page.evaluate((url) => void window.picket.invoke('chooseServer', { url }), team.url),
    ]);
    await signIn(page, OWNER.password);
    await expect(page.getByRole('navigation', { name: 'Pages' })).toBeVisible();
    await page.goto('app://picket/settings/desktop');
    await button(page, 'Move the local workspace…').click();
    await scan(page);
    await button(page, 'Move').click();
    await expect(page.getByText('Acme is now on this server.')).toBeVisible({ timeout: 90_000 });
    await scan(page);
    await page.goto(`app://picket/incidents?org=${org_id}`);
    await expect(cell(page, 'Apache path traversal')).toBeVisible();
  } finally {
    await team.stop();
    await postgres.stop();
  }
});
