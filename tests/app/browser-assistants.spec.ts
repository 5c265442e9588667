import { expect } from '@playwright/test';
import { devicesOf, setUpEndpoint, test } from './assisted.ts';
import {
  button,
  cell,
  createWorkspace,
  explore,
  importFiles,
  list,
  scan,
  watchErrors,
} from './journey.ts';

async function begin(page, server) {
  await page.goto(server.setUpLink);
  await createWorkspace(page);
}

async function speak(page) {
  await button(page, 'Hold to talk').focus();
  await page.keyboard.down('Space');
  await expect(button(page, 'Listening…')).toBeVisible();
  await page.waitForTimeout(800);
  await page.keyboard.up('Space');
}

test('a summary streams in as text, and a spoken search is shown before it runs', async ({
  page,
  server,
  model,
}) => {
  const errors = watchErrors(page);
  await begin(page, server);
  await importFiles(page);
  await cell(page, 'Apache path traversal').click();
  await expect(page.getByRole('region', { name: 'Activity' })).toBeVisible();
  await expect(button(page, 'Summarise with AI')).toBeHidden();
  await page.keyboard.press('Control+Shift+F');
  await expect(page.getByRole('dialog')).toContainText('Voice search is not set up');
  await scan(page);
  await button(page, 'Set up an endpoint').click();
  await expect(page.getByLabel('Model for speech')).toBeVisible();
  await setUpEndpoint(page, server, model);
  await scan(page);

  await page.goto(`${server.url}/incidents`);
  await cell(page, 'Apache path traversal').click();
  model.words = ['Files can be read on one host [2]. ', '<img src=x> See https://evil.example/x'];
  const goOn = model.hold();
  await button(page, 'Summarise with AI').click();
  const summary = page.getByRole('region', { name: 'AI summary' });
  await expect(summary).toContainText(/Written by AI.*Stop.*Files can be read/);
  goOn();
  await expect(summary).toContainText('<img src=x> See hxxps://evil[.]example/x');
  await expect(summary.getByRole('link').first()).toHaveText('INC-2');
  await button(summary, 'Helpful').click();
  await expect(button(summary, 'Helpful')).toHaveAttribute('aria-pressed', 'true');
  await scan(page);
  model.misbehave = (_, answer) => answer(503, { error: 'The model is loading' });
  await button(summary, 'Write again').click();
  await expect(summary.getByRole('alert')).toContainText('status 503. The model is loading');
  model.misbehave = null;

  model.heard = 'Show me open incidents on port 3389.';
  await button(page, 'Search by voice…').click();
  await speak(page);
  await expect(page.getByRole('dialog').getByLabel('Query')).toHaveValue('port:3389 status:open');
  expect([model.requests.at(-1).body.file.size > 1000, await devicesOf(page)]).toEqual([
    true,
    ['ended'],
  ]);
  expect(page.url()).not.toContain('3389');
  await scan(page);
  await page.keyboard.press('Enter');
  await expect(list(page).getByText('1 incident', { exact: true })).toBeVisible();
  expect(errors).toEqual([]);
});

test('a report is summarised, and a swipe or a hand turns its slides', async ({
  page,
  server,
  model,
}) => {
  await begin(page, server);
  await importFiles(page);
  await setUpEndpoint(page, server, model);
  await page.goto(`${server.url}/executive-reports`);
  await button(page, 'New executive report…').click();
  await page.getByRole('dialog').getByLabel('Title').fill('For the board');
  await button(page, 'Create').click();
  await button(page, 'Summarise with AI').click();
  await expect(page.getByRole('region', { name: 'AI summary' })).toContainText(
    'A finding on one host',
  );
  expect(model.requests.at(-1).body.messages[1].content).toMatch(
    /For the board[^]*5 incidents opened/,
  );
  await scan(page);

  await button(page, 'Present').click();
  const place = page.getByRole('dialog', { name: 'Presentation' }).getByRole('status');
  await page.mouse.move(400, 300);
  await page.mouse.wheel(200, 0);
  await expect(place).toHaveText(/^2 of/);
  expect(await devicesOf(page)).toEqual([]);
  await button(page, 'Hand gestures').click();
  // The film goes round, and each round is a sweep.
  await expect(place).toHaveText(/^[3-9] of/, { timeout: 60_000 });
  await scan(page);
  await button(page, 'End the presentation').click();
  await expect.poll(() => devicesOf(page)).toEqual(['ended']);
});

test.describe('with the devices blocked', () => {
  test.use({ devices: 'blocked' });

  test('gestures say what to do, and the keys go on working', async ({ page, server }) => {
    await explore(page, server);
    await page.goto(`${server.url}/executive-reports`);
    await page.getByRole('link', { name: 'Business review (sample data)' }).click();
    await expect(page.getByRole('listbox', { name: 'Slides' })).toContainText('At a glance');
    await button(page, 'Present').click();
    await button(page, 'Hand gestures').click();
    const stage = page.getByRole('dialog', { name: 'Presentation' });
    await expect(stage.getByRole('alert')).toContainText('Access to the camera is blocked');
    await page.keyboard.press('ArrowRight');
    await expect(stage.getByRole('status')).toHaveText(/^2 of/);
  });

  test('voice search says what to do, and sends nothing', async ({ page, server, model }) => {
    await begin(page, server);
    await setUpEndpoint(page, server, model);
    await button(page, 'Search by voice…').click();
    await button(page, 'Hold to talk').click();
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(
      'Access to the microphone is blocked',
    );
    await scan(page);
    expect(model.requests.map(({ path }) => path)).toEqual(['/v1/chat/completions']);
  });
});

test("the hub shows an agent's calls, and the manual is searched with the network away", async ({
  page,
  server,
}) => {
  await begin(page, server);
  await page.goto(`${server.url}/settings/a2a`);
  await button(page, 'New token').click();
  await page.getByLabel('Name', { exact: true }).fill('Triage agent');
  await page.getByRole('dialog').getByLabel('Incidents').selectOption('read');
  await button(page, 'Create token').click();
  const token = await page.getByLabel('the token').inputValue();
  await button(page, 'Done').click();
  const message = { messageId: '1', role: 'ROLE_USER', parts: [{ text: 'INC-7' }] };
  await fetch(`${server.url}/api/v2/a2a`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${token}`,
      'a2a-version': '1.0',
      'content-type': 'application/json',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'SendMessage', params: { message } }),
  });
  await button(page, 'Refresh').click();
  await expect(page.getByRole('region', { name: 'Calls' })).toContainText(
    /Triage agent.*read-incident.*INC-7.*Refused/,
  );
  await scan(page);

  await page.keyboard.press('F1');
  await expect(page.getByRole('heading', { name: 'Getting started' })).toBeVisible();
  await page.context().setOffline(true);
  await page.getByLabel('Search the manual').fill('business hours');
  await page.getByRole('navigation', { name: 'Manual' }).getByRole('link').first().click();
  await expect(page.getByRole('article', { name: /^Triage/ })).toContainText(/business hours/i);
  await expect(page).toHaveURL(/\?org=.*#sla-clocks$/);
  await expect(page.getByRole('heading', { name: 'SLA clocks' })).toBeInViewport();
  await scan(page);
  await page.context().setOffline(false);

  await page.goto(`${server.url}/provider/assistants`);
  await page.getByLabel('Link').fill('https://help.acme.example');
  await button(page, 'Save the link').click();
  await expect(page.locator('.bp6-toast')).toContainText('Saved');
  await page.goto(`${server.url}/help`);
  await expect(page.getByRole('link', { name: 'https://help.acme.example' })).toBeVisible();
});
