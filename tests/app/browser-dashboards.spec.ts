import { expect } from '@playwright/test';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { LOCKED, OVERTAKEN } from '../../src-shared/dashboards/dashboard.ts';
import { OWNER } from '../support/programs.ts';
import { test } from './browser.ts';
import { button, explore, navigation, scan, signIn, watchErrors } from './journey.ts';
import { staffed } from './staffed.ts';

const region = (page, name) => page.getByRole('region', { name, exact: true });
const field = (page, name) => page.getByRole('dialog').getByLabel(name, { exact: true });

/** Follows a figure, and finds as many rows as it said. */
async function expectRowsOf(page, link, noun) {
  const total = /\d+$/.exec(await link.textContent())[0];
  await link.click();
  await expect(page.getByText(new RegExp(`^${total} ${noun}s?$`))).toBeVisible();
  await page.goBack();
}

async function addWidget(page, title, choices = {}) {
  await button(page, 'Add widget…').click();
  await field(page, 'Title').fill(title);
  for (const [name, label] of Object.entries(choices))
    await field(page, name).selectOption({ label });
  await button(page, 'Add').click();
  await expect(region(page, title)).toBeVisible();
}

test('the Executive Dashboard and the overview lead to the rows of their figures', async ({
  page,
  server,
}) => {
  const errors = watchErrors(page);
  await explore(page, server);
  await page.goto(`${server.url}/overview`);
  await expectRowsOf(
    page,
    region(page, 'Needs attention now').getByRole('link', { name: /^Urgent/ }),
    'incident',
  );
  await scan(page);

  await navigation(page)
    .getByRole('link', { name: /^Executive( Dashboard)?$/ })
    .click();
  const overview = region(page, 'Incident overview');
  await expect(overview.locator('canvas')).toBeVisible();
  await scan(page);
  const first = (name, list) =>
    region(page, name).getByRole('list', { name: list }).getByRole('link').first();
  await expectRowsOf(page, overview.getByRole('link', { name: /^New events/ }), 'event');
  await expectRowsOf(page, first('Incident overview', /^Top hosts/), 'incident');
  await expectRowsOf(page, first('Incident overview', /^Tags/), 'incident');
  await expectRowsOf(page, first('Digital risk protection', /^Top issues/), 'incident');
  await expectRowsOf(page, page.getByRole('link', { name: /^Assets now/ }), 'asset');
  await expectRowsOf(page, page.getByRole('link', { name: /^Indicators: / }), 'indicator');
  await expect(page.locator('.board-section')).toHaveCount(8);
  for (const name of ['External attack surface', 'Threat intel integrations']) {
    await region(page, name).scrollIntoViewIfNeeded();
    await scan(page);
  }

  await page.getByLabel('Length of the top lists').selectOption('Top 10');
  await expect(overview.getByRole('list', { name: /^Top hosts/ }).getByRole('link')).toHaveCount(
    10,
  );
  await page.getByLabel('Trend view').selectOption('Quarterly');
  await expect(overview.getByRole('img', { name: /Opened: .*Q\d \d{4} 34/ })).toBeVisible();
  await page.getByLabel('Date range').selectOption('Custom…');
  await field(page, 'First day').fill('2020-01-01');
  await field(page, 'Last day').fill('2020-12-31');
  await button(page, 'Show').click();
  await page.reload();
  await expect(overview.getByRole('link', { name: 'Incidents opened: 0' })).toBeVisible();
  expect(errors).toEqual([]);
});

test('a dashboard is laid out by mouse and keys, survives a reload as a draft, and is published', async ({
  page,
  server,
}) => {
  const errors = watchErrors(page);
  await explore(page, server);
  await page.goto(`${server.url}/dashboards`);
  await button(page, 'Make the first…').click();
  await field(page, 'Name').fill('Night shift');
  await button(page, 'Create').click();
  await expectRowsOf(page, region(page, 'Open P0').getByRole('link'), 'incident');
  await expectRowsOf(
    page,
    region(page, 'Open, by module').getByRole('link', { name: /^Others/ }),
    'incident',
  );
  await expect(region(page, 'New events').locator('canvas')).toBeVisible();
  await scan(page);

  await button(page, 'Edit').click();
  await button(page, 'Remove SLA breached').click();
  const placeOf = async (name) => region(page, name).boundingBox();
  const before = await placeOf('Assigned to me');
  await button(page, 'Move Assigned to me').press('ArrowRight');
  await expect.poll(async () => (await placeOf('Assigned to me')).x).toBeGreaterThan(before.x + 50);
  await button(page, 'Move Open P0').hover();
  await page.mouse.down();
  await page.mouse.move(before.x - 20, before.y + 330, { steps: 8 });
  await page.mouse.up();
  await expect.poll(async () => (await placeOf('Open P0')).y).toBeGreaterThan(before.y + 100);

  await addWidget(page, 'Threats', { Chart: 'Top list', 'Group by': 'Tag', 'Tags in': 'Threat' });
  await page.reload();
  await button(page, 'Edit Threats').click();
  await expect(page.locator('.widget-preview')).toContainText('phishing');
  await scan(page);
  await button(page, 'Cancel').click();
  await button(page, 'Publish').click();
  await expect(page.getByRole('heading', { name: 'Night shift' })).toBeVisible();
  await expect(region(page, 'SLA breached')).toHaveCount(0);
  expect((await placeOf('Open P0')).y).toBeGreaterThan((await placeOf('Open incidents')).y);
  await expectRowsOf(
    page,
    region(page, 'Threats').getByRole('link', { name: /^phishing/ }),
    'incident',
  );
  expect(errors).toEqual([]);
});

staffed(
  'two users meet the lock, and then choose between their versions',
  async ({ page, browser, owner }) => {
    const email = 'night@acme.example';
    const { invitation } = await owner.call('inviteMember', {
      params: { org_id: owner.org_id },
      body: { email, role_id: 'org-user' },
    });
    await createApi(createHttpSend(() => owner.url))('joinByInvitation', {
      body: {
        token: /#(pki_\S+)/.exec(invitation.link)[1],
        first_name: 'Night',
        second_name: 'Shift',
        password: OWNER.password,
      },
    });
    const { id } = await owner.call('addDashboard', { body: { name: 'Shared' } });
    const other = await (await browser.newContext()).newPage();
    for (const each of [page, other]) await each.goto(`${owner.url}/dashboards/${id}`);
    await signIn(page);
    await other.getByLabel('E-mail').fill(email);
    await other.getByLabel('Password').fill(OWNER.password);
    await button(other, 'Sign in').click();
    await expect(other.getByText('You have no access to this dashboard')).toBeVisible();
    await scan(other);
    await button(page, 'Share').click();
    await field(page, 'Who has it').selectOption('Everyone here can edit');
    await button(page, 'Save').click();

    async function overtake(mine, theirs) {
      await button(page, 'Edit').click();
      await expect(other.getByText(/ is editing$/)).toBeVisible();
      await addWidget(page, mine);
      await expect(other.getByText(LOCKED)).toHaveCount(0);
      await button(other, 'Edit').click();
      await expect(other.getByText(LOCKED)).toBeVisible();
      owner.alter('update dashboards set locked_until = 1');
      await button(other, 'Edit').press('Enter');
      await addWidget(other, theirs, { Chart: 'Number' });
      await button(page, 'Publish').click();
      await expect(page.getByRole('alert').filter({ hasText: LOCKED })).toBeVisible();
      await button(other, 'Publish').press('Enter');
      await expect(button(other, 'Edit')).toBeVisible();
      await button(page, 'Publish').click();
      await expect(page.getByRole('dialog')).toContainText(OVERTAKEN);
      await expect(page.getByRole('dialog')).toContainText(
        `Only in theirs${theirs}Only in yours${mine}`,
      );
    }
    async function expectTitles(titles) {
      for (const each of [page, other]) await expect(each.locator('.widget h2')).toHaveText(titles);
    }

    await overtake('Mine', 'Theirs');
    await expect(page.locator('.bp6-dialog')).toHaveCSS('opacity', '1');
    await scan(page);
    await button(page, 'Keep my changes').click();
    await expectTitles(['Mine']);
    await overtake('Dropped', 'Latest');
    await button(page, 'Keep the latest version').click();
    await expectTitles(['Mine', 'Latest']);

    await page.goto(`${owner.url}/executive-dashboard`);
    await expect(page.getByRole('row', { name: /^Card leaks/ })).toHaveText(
      /Card leaks\s*Not monitored/,
    );
    await scan(page);
  },
);
