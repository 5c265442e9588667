import { expect } from '@playwright/test';
import { button, cell, navigation, scan, signIn, watchErrors } from './journey.ts';
import { staffed as test } from './staffed.ts';

test('a window is recorded without its secrets, and replayed without its scripts', async ({
  page,
  owner,
}) => {
  const errors = watchErrors(page);
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const recordings = async () =>
    (await owner.call('listRecordings', { query: { order_by: 'asc' } })).items;
  const contentOf = async ({ org_id, id }) =>
    JSON.stringify(await owner.call('replayRecording', { params: { org_id, id } }));
  const sign = page.getByRole('status').filter({ hasText: /^Recording$/ });
  const replay = page.frameLocator('iframe[title=Replay]');
  const flags = { session_recorder: true };
  await owner.call('createCustomer', { body: { name: 'Globex', flags } });

  await test.step('nothing of the recorder loads until the flag is on', async () => {
    await page.goto(`${owner.url}/settings/profile`);
    await signIn(page);
    await expect(page.getByLabel('First name')).toBeVisible();
    expect(requests.filter((url) => /\/record-/.test(url))).toEqual([]);
    await expect(sign).toHaveCount(0);
    await Promise.all([page.waitForResponse(/\/record-/), owner.setTerms({ flags })]);
    await expect(sign).toBeVisible();
    await expect.poll(recordings).toHaveLength(1);
  });

  await test.step('each organisation gets its own recording, masked', async () => {
    await page.getByLabel('First name').fill('Typed in a form');
    await navigation(page)
      .getByRole('link', { name: /^Incidents/ })
      .click();
    await page.getByRole('button', { name: 'Discard' }).click();
    await cell(page, 'Fake sign-in page').click();
    await page.getByLabel('Comment').fill('Typed in a draft');
    await page.keyboard.press('Control+Shift+o');
    await page.getByRole('option', { name: 'Globex' }).click();
    await expect.poll(recordings).toMatchObject([{ org_name: 'Acme' }, { org_name: 'Globex' }]);
    const [acme, globex] = await Promise.all((await recordings()).map(contentOf));
    expect(acme).toContain('Fake sign-in page');
    expect(acme).not.toMatch(/Typed in|First name|Globex|127\.0\.0\.1/);
    expect(globex).toContain('Globex');
    expect(globex).not.toMatch(/Acme|Fake sign-in page/);
  });

  await test.step('an admin replays it, laid out as it was', async () => {
    await page.goto(`${owner.url}/provider/recordings?q=acme&order=asc`);
    await cell(page, 'Acme').first().click();
    await expect(replay.locator('.navigation')).toHaveCSS('width', '168px');
    await expect(
      replay.locator('.grid-cell', { hasText: 'Fake sign-in page' }).first(),
    ).toBeVisible();
    await expect(replay.locator('.bp6-table-cell').first()).toHaveCSS('position', 'absolute');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await scan(page);
  });

  await test.step('a forged recording shows its text and does nothing else', async () => {
    let id = 0;
    const element = (tagName, attributes, ...childNodes) => ({
      type: 2,
      id: (id += 1),
      tagName,
      attributes,
      childNodes,
    });
    const text = (textContent) => ({ type: 3, id: (id += 1), textContent });
    const bait = `${owner.url}/bait`;
    const body = element(
      'body',
      {},
      element('script', {}, text('top.ran = true')),
      element('img', { src: bait, onerror: 'top.ran = true' }),
      element('link', { rel: 'stylesheet', href: bait }),
      element('p', { style: `color: rgb(1, 2, 3); background: url(${bait})` }, text('Forged')),
    );
    const node = { type: 0, id: 99, childNodes: [element('html', {}, element('head', {}), body)] };
    const events = JSON.stringify([
      { type: 4, timestamp: 1, data: { width: 800, height: 600 } },
      { type: 2, timestamp: 2, data: { node, initialOffset: { top: 0, left: 0 } } },
    ]);
    await owner.setTerms({ name: 'Initech' });
    const params = await owner.call('startRecording', {});
    await owner.call('appendToRecording', { params, body: { position: 0, events } });
    await owner.setTerms({ flags: { session_recorder: false } });
    await page.goto(
      `${owner.url}/provider/recordings?q=initech&sort=stored_bytes&order=asc&org=${owner.org_id}`,
    );
    await cell(page, 'Initech').first().click();
    await expect(replay.getByText('Forged')).toHaveCSS('color', 'rgb(1, 2, 3)');
    await expect(page.locator('iframe')).toHaveAttribute('sandbox', 'allow-same-origin');
    expect([await page.evaluate(() => window.ran), requests.includes(bait)]).toEqual([
      undefined,
      false,
    ]);

    await page.keyboard.press('Escape');
    await button(page, /^Delete the recording/)
      .first()
      .click();
    await button(page.getByRole('alertdialog'), 'Delete').click();
    await expect.poll(async () => (await recordings()).map((it) => it.id)).not.toContain(params.id);
  });
  expect(errors).toEqual([]);
});
