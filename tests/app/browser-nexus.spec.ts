import { expect } from '@playwright/test';
import { test } from './browser.ts';
import { button, choose, control, explore, scan, signIn, watchErrors } from './journey.ts';
import { staffed } from './staffed.ts';

const field = (page, name) => page.getByRole('dialog').getByLabel(name, { exact: true });
const table = (page, name) => page.getByRole('table', { name });
const expected = (page) => page.locator('.loss-figures dd').first();
const amountOf = async (place) => Number((await place.textContent()).replace(/\D/g, ''));

async function fill(page, values) {
  for (const [name, value] of Object.entries(values)) await field(page, name).fill(value);
}

test('closing the first incident lowers the expected loss, and own figures replace the assumed', async ({
  page,
  server,
}) => {
  const errors = watchErrors(page);
  await explore(page, server);
  await page.goto(`${server.url}/nexus`);
  await expect(page.getByRole('note').filter({ hasText: 'default costs' })).toContainText('100%');
  const graph = page.getByRole('img', { name: /^From threat to asset/ });
  await expect(graph.locator('canvas')).toBeVisible();
  await scan(page);
  await graph.scrollIntoViewIfNeeded();
  await scan(page);

  const first = table(page, 'Close these first').getByRole('row').nth(1);
  const before = await amountOf(expected(page));
  const saving = await amountOf(first.getByRole('cell').nth(4));
  await first.getByRole('link').click();
  await choose(page, 'Set status', 'Resolved');
  await expect(control(page, 'Set status')).toContainText('Resolved');
  await page.goto(`${server.url}/nexus`);
  await expect.poll(() => amountOf(expected(page))).toBeCloseTo(before - saving, -0.5);

  await button(page, 'Give feedback…').click();
  await field(page, 'Comment').fill('An outage costs us far more.');
  await button(page, 'Send').click();
  await page.getByRole('link', { name: 'Set your own figures' }).click();
  await expect(table(page, 'Feedback')).toContainText('An outage costs us far more.');

  await button(page, 'Add cost matrix…').click();
  await fill(page, {
    Name: 'Any loss',
    'Minimum, in USD': '5,000',
    'Most likely': '900',
    Maximum: '1e6',
  });
  await button(page, 'Add').click();
  await expect(page.getByText('Most likely must be greater than minimum')).toBeVisible();
  await field(page, 'Most likely').fill('90,000');
  await button(page, 'Add').click();
  await button(page, 'Edit Any loss').click();
  await field(page, 'Maximum').fill('800000');
  await button(page, 'Save').click();
  await expect(table(page, 'Cost matrices')).toContainText('$5,000$90,000$800,000');

  await button(page, 'Add base impact…').click();
  await fill(page, { 'Peer group': 'Banks', 'Base impact': '2' });
  await button(page, 'Add').click();
  await expect(page.getByText('Base impact must be between 0 and 1')).toBeVisible();
  await field(page, 'Base impact').fill('0.3');
  await button(page, 'Add').click();
  await page.getByLabel('Your peer group').selectOption('Banks');
  await expect(table(page, 'Base impacts')).toContainText('Your peer group');

  await button(page, 'Add tag weight rule…').click();
  await fill(page, { Name: 'Urgent', Condition: 'priority:P0 ', 'Modification factor': '50' });
  await button(page, 'Add').click();
  await expect(table(page, 'Tag weight rules')).toContainText('+50%');
  await expect(page.locator('.bp6-toast')).toHaveCount(0);
  await scan(page);

  await page.goto(`${server.url}/nexus`);
  await expect(table(page, 'Close these first')).toContainText('weighted by Urgent');
  await expect(page.getByText('default costs')).toHaveCount(0);
  expect(errors).toEqual([]);
});

test('a calculation is stored, repeated and refreshed, and leads to a what-if', async ({
  page,
  server,
}) => {
  await explore(page, server);
  await page.goto(`${server.url}/risk-calculations`);
  await button(page, 'Trigger calculation…').click();
  await expect(field(page, 'Organisation')).toHaveText('Example Bank (sample data)');
  await button(page, 'Calculate').click();
  await expect(page.getByRole('alert')).toHaveText('Please fill all the fields.');
  await fill(page, { 'Start date': '2040-01-01', 'End date': '2020-01-01' });
  await expect(page.getByText('End date must be after the start date')).toBeVisible();
  await fill(page, { 'Start date': '2020-01-01', 'End date': '2040-01-01' });
  await button(page, 'Calculate').click();
  await button(page, 'Repeat').click();
  await expect(page.getByText('The same figures again')).toBeVisible();

  await button(page, 'Refresh impacts…').click();
  await button(page, 'Refresh').click();
  await expect(page.getByText('Select at least one node')).toBeVisible();
  await page.getByRole('dialog').getByText('CVE').click();
  await button(page, 'Refresh').click();
  await expect(table(page, 'Calculations').getByRole('row').nth(1)).toContainText('CVE');
  await expect(page.locator('.bp6-toast')).toHaveCount(0);
  await scan(page);

  const threat = table(page, 'Threats').getByRole('row').nth(1);
  const loss = await threat.getByRole('cell').nth(4).textContent();
  await threat.getByRole('link', { name: 'What if…' }).click();
  await expect(expected(page)).toHaveText(loss);
  await page.getByLabel('Losses a year').fill('0.01');
  await button(page, 'Simulate').click();
  await expect(page.getByRole('region', { name: 'Outcome' })).toContainText('Median year$0');
  await scan(page);
});

test('a browser that cannot draw gets the graph as a table', async ({ page, server }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await explore(page, server);
  await page.goto(`${server.url}/nexus`);
  await expect(page.getByText('Browser Rendering Error')).toBeVisible();
  await table(page, /^From threat/)
    .getByRole('link')
    .first()
    .click();
  await expect(page.getByText(/^[1-9]\d* incidents?$/)).toBeVisible();
});

staffed(
  'a cost matrix is added to the organisation that is chosen, in its currency',
  async ({ page, owner }) => {
    const { id: orgId } = await owner.call('createSubgroup', {
      params: { org_id: owner.org_id },
      query: {},
      body: { name: 'North' },
    });
    await owner.call(
      'setRiskSettings',
      { body: { currency: 'EUR', base_impact_id: null } },
      { orgId },
    );
    await page.goto(`${owner.url}/risk-model`);
    await signIn(page);
    await button(page, 'Add cost matrix…').click();
    await field(page, 'Organisation').selectOption('North');
    await fill(page, { Name: 'Outage', 'Minimum, in EUR': '1', 'Most likely': '2', Maximum: '3' });
    await scan(page);
    await button(page, 'Add').click();
    await expect(page.getByText("“Outage” is in that organisation's risk model")).toBeVisible();
    const matricesOf = async (options) =>
      (await owner.call('getRiskModel', {}, options)).cost_matrices;
    expect([await matricesOf({}), await matricesOf({ orgId })]).toMatchObject([
      [],
      [{ name: 'Outage' }],
    ]);
  },
);
