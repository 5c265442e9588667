import { expect } from '@playwright/test';
import { test } from './browser.ts';
import {
  button,
  cell,
  explore,
  link,
  list,
  navigation,
  scan,
  signIn,
  watchErrors,
} from './journey.ts';
import { staffed } from './staffed.ts';

const region = (page, name) => page.getByRole('region', { name, exact: true });

test('the overview leads to its lists, and keeps favourites and visits', async ({
  page,
  server,
}) => {
  const errors = watchErrors(page);
  await explore(page, server);

  await test.step('each figure opens a list of that many incidents', async () => {
    for (const figure of [
      link(region(page, 'Open incidents'), /^P0/),
      link(region(page, 'Unassigned'), /^Unassigned/),
      page
        .getByRole('row', { name: /^Fake domains/ })
        .getByRole('link')
        .last(),
    ]) {
      await page.keyboard.press('Alt+0');
      await expect(page).toHaveTitle(/^Overview · .+ \| Picket$/);
      const [total] = /\d+$/.exec(await figure.textContent());
      await figure.click();
      await expect(list(page).getByText(new RegExp(`^${total} incidents?$`))).toBeVisible();
    }
  });

  await test.step('All Capabilities finds a module, which can be a favourite', async () => {
    await link(page, 'All Capabilities').click();
    await page.getByLabel('Search capabilities').fill('phishing');
    await expect(page.locator('.capability')).toHaveCount(1);
    await scan(page);
    await link(page, /^Fake domains\/URLs/).click();
    await expect(page).toHaveTitle(/^Fake domains\/URLs · .+ \| Picket$/);
    await expect(cell(page, 'Fake sign-in page').first()).toBeVisible();
    await expect(cell(page, 'Git folder is readable')).toHaveCount(0);
    await page.keyboard.press('Control+d');
    await expect(page.getByText('Fake domains/URLs added to Favorites')).toBeVisible();
    await page.goto(server.url);
    await expect(link(region(page, 'Favorites'), 'Fake domains/URLs')).toBeVisible();
    await expect(region(page, 'Most visited').getByRole('link').first()).toHaveText(
      'Incidents 4 visits',
    );
    await expect(region(page, 'Recently visited').getByRole('link').first()).toContainText(
      'Fake domains',
    );
    await scan(page);
  });

  await test.step('five toasts at most show at the top right, close, and go by themselves', async () => {
    const selector =
      '.bp6-toast-container-top.bp6-toast-container-right .bp6-toast:not(.bp6-toast-exit)';
    const toasts = page.locator(selector);
    await link(page, 'All Capabilities').click();
    const stars = button(page, /^Favorite: /);
    await expect(stars.first()).toBeVisible();
    // They last three seconds, which eight clicks from outside the page can outlast.
    const counts = await stars.evaluateAll(async (all, toast) => {
      const seen = new Set();
      const shown = [];
      for (let click = 1; click <= 8; click += 1) {
        all[click].click();
        while (seen.size < click) {
          await new Promise((resolve) => setTimeout(resolve, 5));
          document.querySelectorAll(toast).forEach((it) => seen.add(it));
        }
        shown.push(document.querySelectorAll(`${toast} [aria-label="Close"]`).length);
      }
      return shown;
    }, selector);
    expect(Math.max(...counts)).toBe(5);
    await expect(page.locator('.bp6-toast-container')).toHaveCSS('z-index', '9999');
    await expect(toasts).toHaveCount(0);
  });

  await test.step('a toast that is repeated shows once', async () => {
    const star = button(page, /^Favorite: /).first();
    for (const said of [/added to/, /removed from/, /added to/]) {
      await star.click();
      await expect(page.locator('.bp6-toast').first()).toHaveText(said);
    }
    const shown = page.locator('.bp6-toast:not(.bp6-toast-exit)', { hasText: 'added to' });
    expect(await shown.count()).toBeLessThan(2);
  });

  await test.step('the layers stack in order', async () => {
    const layers = await page.evaluate(() =>
      ['tooltip', 'dialog-container', 'popover', 'drawer'].map((kind) => {
        const portal = Object.assign(document.createElement('div'), {
          className: 'bp6-portal',
          innerHTML: `<div class="bp6-${kind}"></div>`,
        });
        document.body.append(portal);
        const { zIndex } = getComputedStyle(portal);
        portal.remove();
        return zIndex;
      }),
    );
    expect(layers).toEqual(['1700', '1500', '999', '800']);
  });

  await test.step('cookie consent is asked for once, and for each new wording', async () => {
    await page.evaluate(() =>
      localStorage.setItem(
        'cookie_consent',
        '{"accepted_cookies":["essential"],"version":"1.0.1"}',
      ),
    );
    await page.reload();
    await button(page, 'Cookie preferences').click();
    await expect(page.getByLabel('Essential')).toBeDisabled();
    await button(page, 'Save preferences').click();
    expect(await page.evaluate(() => JSON.parse(localStorage.cookie_consent))).toEqual({
      accepted_cookies: ['essential'],
      version: '1.0.2',
    });
    await page.goto(`${server.url}/release-notes`);
    await expect(page.getByRole('heading', { name: /^Picket \d/ })).toBeVisible();
    await expect(button(page, 'Accept cookies')).toHaveCount(0);
  });
  expect(errors).toEqual([]);
});

staffed(
  "the portal's configuration and the user's rights drive the navigation",
  async ({ page, owner }) => {
    const errors = watchErrors(page);
    await page.goto(`${owner.url}/provider/portal?tab=menu`);
    await signIn(page);
    const choose = (name) =>
      page
        .locator('.portal-list')
        .getByRole('button', { name: new RegExp(`^${name}`) })
        .click();
    async function save(fields) {
      for (const [label, value] of Object.entries(fields))
        await page.getByLabel(label, { exact: true }).fill(value);
      await button(page, /^(Save|Add)$/).click();
    }

    await choose('Incidents');
    await save({ Name: 'Tickets', 'Short name': 'Queue' });
    await expect(link(navigation(page), /^Queue/)).toBeVisible();
    await button(page, 'Move Tickets down').click();
    const triage = navigation(page).getByRole('group', { name: 'Triage' }).getByRole('link');
    await expect(triage).toHaveText([
      /Events/,
      /Queue/,
      /Hand-over/,
      /Saved filters/,
      /Alert rules/,
      /Tools/,
    ]);

    await button(page, 'Add menu').click();
    await page.getByLabel('ES index').selectOption('fake-domains');
    await save({
      Name: 'Phishing',
      'Short name': 'Phish',
      'Menu key': 'custom-phishing',
      Slug: 'dns',
    });
    await expect(page.getByRole('alert').first()).toContainText('already leads to DNS');
    await save({ Slug: 'phishing' });
    await expect(triage).toHaveText([
      /Events/,
      /Queue/,
      /Hand-over/,
      /Saved filters/,
      /Alert rules/,
      /Tools/,
      /Phish/,
    ]);
    await choose('Dark web');
    await save({ Slug: 'forums' });
    await expect(page.locator('.portal-form').getByText('Restore defaults')).toBeVisible();
    await scan(page);

    await test.step('a page goes without the navigation, until the header calls it back', async () => {
      await choose('Assets');
      await page.getByText('Show the navigation beside its page').click();
      await save({});
      await expect(page.locator('.portal-form').getByText('Restore defaults')).toBeVisible();
      await link(navigation(page), 'Assets').click();
      await expect(navigation(page)).toHaveCount(0);
      await scan(page);
      await button(page, 'Navigation').click();
      await button(page, 'Supply Chain').click();
      await link(navigation(page), 'Vendors').click();
      await expect(button(page, 'Navigation')).toHaveCount(0);
      await expect(navigation(page)).toBeVisible();
      await page.goBack();
      await expect(navigation(page)).toHaveCount(0);
      await page.goBack();
    });

    await page.getByRole('tab', { name: 'Application' }).click();
    await choose('Inventory');
    await page.getByText('Visible', { exact: true }).click();
    await save({});
    await expect(link(navigation(page), 'Assets')).toHaveCount(0);

    await page.keyboard.press('Control+k');
    await page.keyboard.type('go to t');
    await expect(page.locator('.bp6-omnibar').getByRole('option').first()).toContainText(
      'Go to Tickets',
    );
    await page.keyboard.press('Enter');
    await expect(page).toHaveTitle(/^Tickets · .+ \| Picket$/);
    await link(navigation(page), 'Phish').click();
    await expect(cell(page, 'Fake sign-in page')).toBeVisible();
    await test.step("times follow the profile's zone, and name it", async () => {
      await owner.call('editProfile', {
        params: { uid: owner.user_id },
        body: { time_zone: 'Asia/Tokyo' },
      });
      const time = page.locator('.grid-cell time').first();
      const inTokyo = new Date(Date.parse(await time.getAttribute('datetime')) + 9 * 3_600_000);
      await expect(time).toHaveAttribute(
        'title',
        new RegExp(`${inTokyo.toISOString().slice(11, 19)} GMT\\+9$`),
      );
    });
    await page.goto(`${owner.url}/events/dark-web?q=vpn`);
    await expect(page).toHaveURL(/\/events\/forums\?.*q=vpn/);

    await owner.setTerms({ modules: ['cve'] });
    await expect(page.getByText('Not part of your current license, Upgrade')).toBeVisible();
    await expect(button(page, 'Request a demo')).toBeEnabled();

    await test.step('an analyst is told of a restriction, and a partner asks for nothing amiss', async () => {
      const customer = await owner.call('createCustomer', { body: { name: 'Globex' } });
      await owner.call('setPartner', {
        params: { org_id: customer.id, partner_id: owner.org_id },
        body: { modules: ['dns'] },
      });
      owner.alter(`update users set provider_role = null; update memberships set role = 'org-user';
      insert into grants values ('${owner.org_id}', 'organisation', 'cve', 'restricted')`);
      await page.goto(`${owner.url}/events/cve`);
      await expect(
        page.getByText('Access to this module is restricted, Contact your Org Admin to enable'),
      ).toBeVisible();

      await page.addInitScript(() => {
        const start = MessagePort.prototype.start;
        window.refused = [];
        MessagePort.prototype.start = function () {
          this.addEventListener(
            'message',
            ({ data }) => data.outcome?.ok === false && window.refused.push(data.outcome.problem),
          );
          start.call(this);
        };
      });
      await page.goto(`${owner.url}/overview?org=${customer.id}`);
      await expect(page.getByText('No incidents yet')).toBeVisible();
      await button(page, 'Infrastructure').click();
      await expect(navigation(page).getByRole('link')).toHaveText([
        'Overview',
        'Events',
        'Queue',
        'DNS',
        'All Capabilities',
        'Settings',
      ]);
      await link(navigation(page), 'Queue').click();
      await expect(list(page)).toBeVisible();
      await button(page, /owner@/).click();
      await expect(page.getByRole('menuitem', { name: 'Log out' })).toBeVisible();
      await page.waitForTimeout(500);
      expect(await page.evaluate(() => window.refused)).toEqual([]);
      await page.goto(`${owner.url}/imports?org=${customer.id}`);
      await expect(page.getByText('You have no access to this page')).toBeVisible();
      await scan(page);
      await page.goto(`${owner.url}/asset-inventory/supply-chain/peers?org=${customer.id}`);
      await expect(page.getByText('You have no access to Peer Comparison')).toBeVisible();
    });
    expect(errors).toEqual([]);
  },
);

staffed(
  'shared workers are missed only while inactivity ends a session',
  async ({ page, owner }) => {
    await page.addInitScript(() => delete window.SharedWorker);
    await page.goto(owner.url);
    await signIn(page);
    const notice = page.getByText('does not support shared workers');
    await expect(notice).toBeVisible();
    await owner.call('setSessionPolicy', { body: { session_management: false } });
    await page.reload();
    await expect(page).toHaveTitle(/^Overview/);
    await expect(notice).toHaveCount(0);
  },
);
