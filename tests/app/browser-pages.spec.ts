import { expect } from '@playwright/test';
import { BUILT_IN_PORTAL, flatten } from '../../src-shared/portal/built-in.ts';
import { LIST_PATHS } from '../../src-shared/vendors/paths.ts';
import { test } from './browser.ts';
import {
  cell,
  explore,
  navigation,
  scan,
  seriousViolations,
  signIn,
  watchErrors,
} from './journey.ts';
import { staffed } from './staffed.ts';

const MENUS = flatten(BUILT_IN_PORTAL).filter(({ kind }) => kind === 'menu');
const pathOf = ({ page, key }) => page?.path ?? `/events/${key}`;
const MSSP_PATHS = MENUS.filter((it) => it.onlyForMssp).map(pathOf);
const OTHER_PATHS = MENUS.filter((it) => !it.onlyForMssp).map(pathOf);
const BROKEN = /^(Failed to|Something went wrong|There is no such page|You have no access)/;

async function linksIn(menu) {
  const folded = menu.getByRole('button', { expanded: false });
  while ((await folded.count()) > 0) await folded.first().click();
  return menu.getByRole('link').evaluateAll((links) => links.map((it) => it.getAttribute('href')));
}

async function scanLoaded(page, within = 'main') {
  await expect(page.locator('main > *').first()).toBeVisible();
  await expect(page.locator('.skeleton, .loading-bar')).toHaveCount(0);
  await expect(page.getByRole('heading', { name: BROKEN })).toHaveCount(0);
  // The frame is the same on every page, and is scanned once.
  expect.soft(await seriousViolations(page, within), page.url()).toEqual([]);
}

/** Looks afresh each time, because a tab may be a page of its own with other tabs. */
async function scanTabs(page) {
  const tabs = page.locator('main').getByRole('tab');
  for (let at = 1; at < (await tabs.count()); at += 1) {
    await tabs.nth(at).click();
    await expect(tabs.nth(at)).toHaveAttribute('aria-selected', 'true');
    await scanLoaded(page);
  }
}

/** These pages have their tabs in the pane of a record. */
const WITH_TABBED_PANES = new Set([
  '/asset-inventory',
  '/rules',
  '/settings/members',
  '/provider/organisations',
  LIST_PATHS.vendor,
]);

async function scanPane(page) {
  await cell(page, /\S/).first().click();
  const tabs = page.getByRole('article').getByRole('tab');
  await expect(tabs.first()).toBeVisible();
  for (const tab of await tabs.all()) {
    await tab.click();
    await expect(tab).toHaveAttribute('aria-selected', 'true');
    await scanLoaded(page, 'main article');
  }
}

async function visit(page, menu, paths) {
  for (const path of paths)
    await test.step(path, async () => {
      const link = menu.locator(`a[href="${path}"]`);
      await link.click();
      await expect(link).toHaveAttribute('aria-current', 'page');
      await scanLoaded(page);
      await scanTabs(page);
      if (!WITH_TABBED_PANES.has(path)) return;
      await link.click();
      await scanPane(page);
    });
}

for (const colorScheme of ['light', 'dark']) {
  test.describe(`in the ${colorScheme} theme`, () => {
    test.use({ colorScheme });
    test.slow();

    test('axe finds nothing serious on any page of the navigation', async ({ page, server }) => {
      const errors = watchErrors(page);
      await explore(page, server);
      const paths = await linksIn(navigation(page));
      await scan(page);
      expect(paths).toEqual(expect.arrayContaining(OTHER_PATHS));
      await visit(page, navigation(page), paths);
      for (const path of [
        '/release-notes',
        '/help',
        '/impacted',
        '/rules/new',
        '/rules/suppressions',
      ]) {
        await page.goto(`${server.url}${path}`);
        await scanLoaded(page);
      }
      expect(errors).toEqual([]);
    });

    staffed(
      "axe finds nothing serious in the settings, or on an MSSP's pages",
      async ({ page, owner }) => {
        await page.goto(`${owner.url}/provider/recordings`);
        await signIn(page);
        const settings = page.getByRole('navigation', { name: 'Settings' });
        // It is the last link, below the window's edge until the menu is scrolled to it.
        await expect(settings.getByRole('link', { name: 'Session recordings' })).toBeInViewport();
        const paths = await linksIn(settings);
        expect(paths).toEqual(expect.arrayContaining(['/settings/profile', '/provider/server']));
        await visit(page, settings, paths);

        await owner.setTerms({ status: 'mssp' });
        await visit(page, settings, ['/settings/customers']);
        expect(await linksIn(navigation(page))).toEqual(expect.arrayContaining(MSSP_PATHS));
        await visit(page, navigation(page), MSSP_PATHS);
      },
    );
  });
}
