import fs from 'node:fs';
import { expect } from '@playwright/test';
import { pdfText, slidesOf } from '../support/documents.ts';
import { png } from '../support/pictures.ts';
import { test } from './browser.ts';
import { button, explore, scan, seriousViolations, signIn, watchErrors } from './journey.ts';
import { staffed } from './staffed.ts';

const dialog = (page) => page.getByRole('dialog');

async function saved(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return fs.readFileSync(await download.path());
}

test('a list becomes a report with options, and a schedule', async ({ page, server }) => {
  const errors = watchErrors(page);
  await explore(page, server);
  await button(page, 'Download').click();
  await page.getByRole('menuitem', { name: 'More options…' }).click();
  await dialog(page).getByLabel('Name').fill('For the board');
  await dialog(page).getByLabel('Page').selectOption('One tall page');
  await scan(page);
  const text = pdfText(await saved(page, button(page, 'Make and download')));
  expect(text.match(/INC-\d+/g)).toHaveLength(34);

  await page.goto(`${server.url}/scheduled-reports`);
  await button(page, 'Schedule a report…').click();
  await dialog(page).getByLabel('Query').fill('colour:red');
  await button(page, 'Save').click();
  await expect(dialog(page).getByRole('alert')).toContainText('colour');
  await dialog(page).getByLabel('Query').fill('priority:P0');
  await scan(page);
  await button(page, 'Save').click();
  await button(page, 'Run now').click();
  await expect(page.getByRole('row', { name: /^Incidents/ })).toContainText('Made');
  await scan(page);
  await page.goto(`${server.url}/reports`);
  await expect(page.getByRole('rowheader')).toHaveText([/Incidents\.pdf$/, 'For the board.pdf']);
  await scan(page);
  expect(errors.filter((it) => !it.includes('400'))).toEqual([]);
});

test('an executive report is built, presented, published and downloaded', async ({
  page,
  server,
}) => {
  const errors = watchErrors(page);
  const slides = page.getByRole('listbox', { name: 'Slides' });
  const open = (name) => slides.getByRole('option', { name }).click();
  const preview = page.getByRole('region', { name: 'Preview' });
  async function add(name) {
    await button(page, 'Add').click();
    await expect(page.getByRole('menu')).toBeVisible();
    expect(await seriousViolations(page, '[role=menu]')).toEqual([]);
    await page.getByRole('menuitem', { name, exact: true }).click();
    await expect(page.getByRole('menu')).toHaveCount(0);
  }
  await explore(page, server);
  await page.goto(`${server.url}/executive-reports`);
  await page.getByRole('link', { name: 'Business review (sample data)' }).click();
  await open('At a glance');
  await expect(preview).toContainText('34 incidents opened');

  await page.goto(`${server.url}/executive-reports`);
  await button(page, 'New executive report…').click();
  await dialog(page).getByLabel('Title').fill('For the board');
  await scan(page);
  await button(page, 'Create').click();
  await expect(preview).toContainText('Executive report · Draft');

  await open('Commentary');
  await page.getByRole('textbox', { name: 'Commentary' }).fill('A busy month.');
  await expect(preview).toContainText('A busy month.');
  await button(page, 'Move the slide up').click();
  await add('Events by magnitude');
  await page.getByLabel('Chart').selectOption('Doughnut');
  await scan(page);
  await add('Escalation matrix');
  await button(page, 'Add a line').click();
  await button(page, 'Save').click();
  await expect(slides).toContainText('Needs correcting');
  await page.getByLabel('Who').fill('Duty analyst');
  const buffer = png(320, 180);
  await page
    .getByLabel('Image')
    .setInputFiles({ name: 'Our floor.png', mimeType: 'image/png', buffer });
  await expect(preview.locator('image')).toBeVisible();
  await open('Takedowns');
  await button(page, 'Hide the slide').click();
  await open('What was watched');
  await button(page, 'Remove the slide').click();
  await expect(button(page, 'Publish…')).toBeDisabled();
  await button(page, 'Save').click();

  await button(page, 'Publish…').click();
  await button(page, 'Publish').click();
  await expect(page.getByText('Published', { exact: true })).toBeVisible();
  await expect(button(page, 'Add')).toHaveCount(0);
  await open('Still open');
  await scan(page);

  await button(page, 'Present').click();
  await expect
    .poll(() => page.evaluate(() => document.fullscreenElement?.ariaLabel))
    .toBe('Presentation');
  await page.keyboard.press('ArrowRight');
  await expect(dialog(page)).toContainText('A busy month.');
  await button(page, 'Next slide').click();
  await expect(dialog(page)).toContainText('Events by magnitude');
  await scan(page);
  await page.keyboard.press('Escape');
  await expect(dialog(page)).toHaveCount(0);

  const { texts } = await slidesOf(await saved(page, button(page, 'PowerPoint')));
  const titles = texts.map(([title]) => title);
  expect(titles.slice(1, 6)).toEqual([
    'Commentary',
    'Events by magnitude',
    'Escalation matrix',
    'Our floor',
    'At a glance',
  ]);
  expect(titles.at(-1)).toBe('Response');
  expect(pdfText(await saved(page, button(page, 'PDF')))).toMatch(
    /Duty analyst.*34 incidents opened/s,
  );
  expect(errors).toEqual([]);
});

staffed("an MSSP drafts its customers' month, and reviews one", async ({ page, owner }) => {
  await owner.setTerms({ status: 'mssp' });
  for (const name of ['Alder', 'Birch'])
    await owner.call('createCustomer', { body: { name, mssp_org_id: owner.org_id } });
  await page.goto(`${owner.url}/month-end`);
  await signIn(page);
  await button(page, 'New template').click();
  await page.getByRole('textbox', { name: 'Commentary' }).fill('A quiet month for {customer}.');
  await page.getByText('All of them').click();
  await page.getByLabel('Recipients at Birch').fill('board@birch.example');
  await scan(page);
  await button(page, 'Save').click();
  await button(page, 'Draft 2 reports').click();
  const review = page.getByRole('row', { name: /^Birch/ }).getByRole('link', { name: 'Review' });
  await expect(review).toBeVisible();
  await scan(page);
  await review.click();
  await page.getByRole('option', { name: 'Commentary' }).click();
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText(
    'A quiet month for Birch.',
  );
  await button(page, 'Publish and send…').click();
  await expect(page.getByText('Its PDF goes to board@birch.example.')).toBeVisible();
  await button(page, 'Publish and send').click();
  await expect(page.getByText('Published', { exact: true })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('row', { name: /^Birch/ })).toContainText('Published');
  await expect(page.getByRole('row', { name: /^Alder/ })).toContainText('Draft');
});
