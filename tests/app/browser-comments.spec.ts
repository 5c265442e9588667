import fs from 'node:fs';
import { expect } from '@playwright/test';
import { fixture, OWNER } from '../support/programs.ts';
import { button, choose, scan, signIn, watchErrors } from './journey.ts';
import { staffed as test } from './staffed.ts';

const HOSTILE = [
  '**Kit** at https://evil.example/login and [the portal](https://evil.example/a)',
  '![pixel](https://evil.example/p.png) <img src=x onerror=alert(1)> &#x202E; www.evil.example',
  '',
  '- [x] `https://evil.example/code` reported',
].join('\n');

test('a comment is written with a mention and a file, shown harmlessly, edited and deleted', async ({
  page,
  context,
  owner,
}) => {
  owner.alter(`
    insert into users (id, email, first_name, second_name, sort_name, revision, field_revisions, created_at, provider_role)
      values ('night', 'night@acme.example', 'Night', 'Shift', 'night shift', 1, '{}', 0, 'analyst');
    insert into memberships (org_id, user_id, role, created_at) values ('${owner.org_id}', 'night', 'org-user', 0);`);
  const [{ incident_id: id }] = (await owner.call('listIncidents', { body: {} })).items;
  owner.alter(
    `insert into incident_viewers values ('${id}', 'night', 'window', ${Date.now() + 600_000})`,
  );
  await page.goto(`${owner.url}/incidents?open=${id}`);
  await signIn(page);
  const box = page.getByLabel('Comment', { exact: true });
  const activity = page.getByRole('region', { name: 'Activity' });
  await expect(page.getByText('Night Shift is viewing')).toBeVisible();
  const errors = watchErrors(page);

  await test.step('the draft, with its file, outlives a reload and is not stored in the clear', async () => {
    await box.fill(`${HOSTILE}\n\n`);
    await box.pressSequentially('Over to @shi');
    await expect(page.getByRole('listbox', { name: 'People to mention' })).toHaveText(
      'Night Shift',
    );
    await scan(page);
    await page.keyboard.press('Enter');
    const picker = page.locator('input[name=attachments]');
    await picker.setInputFiles({
      name: 'kit.exe',
      mimeType: 'text/plain',
      buffer: Buffer.from('MZ'),
    });
    await expect(page.getByText('kit.exe is not one of these')).toBeVisible();
    await picker.setInputFiles(fixture('events.csv'));
    await expect(page.locator('.comment-box')).toContainText('events.csv');
    await page.getByRole('radio', { name: 'Internal' }).click();
    await page.reload();
    await expect(box).toHaveValue(`${HOSTILE}\n\nOver to @Night Shift `);
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('evil');
    // The comment on a decision cannot be made internal, so it does not take this draft.
    await choose(page, 'Set status', 'Closed');
    await expect(page.getByRole('dialog').getByLabel('Comment')).toHaveValue('');
    await button(page.getByRole('dialog'), 'Cancel').click();
    await box.press('Control+Enter');
  });

  await test.step('Markdown is shown, and nothing in it leads anywhere or loads anything', async () => {
    const comment = activity.locator('.comment');
    await expect(comment.locator('strong')).toHaveText('Kit');
    await expect(comment.locator('.mention')).toHaveText('@Night Shift');
    await expect(comment).toContainText(
      'Kit at hxxps://evil[.]example/login and the portal (hxxps://evil[.]example/a) Image: pixel (hxxps://evil[.]example/p.png) <img src=x onerror=alert(1)> <U+202E> hxxp://www[.]evil[.]example',
    );
    await expect(comment.locator('code')).toHaveText('hxxps://evil[.]example/code');
    await expect(comment.locator('a, img, input')).toHaveCount(0);
    await expect(activity).toContainText(`${OWNER.email} commented Internal`);
    const [saved] = await Promise.all([
      page.waitForEvent('download'),
      button(comment, /^events\.csv/).click(),
    ]);
    expect(fs.readFileSync(await saved.path())).toEqual(fs.readFileSync(fixture('events.csv')));
    await scan(page);
  });

  await test.step('an edit that another has overtaken shows both texts', async () => {
    await button(activity, 'Edit').click();
    await page.getByLabel('Text to edit').fill('My own correction');
    const [{ comment_facts }] = (
      await owner.call('listIncidentActivity', { params: { id }, query: {} })
    ).items;
    await owner.call('editIncidentComment', {
      params: { id, comment_id: comment_facts.id },
      body: { comment: 'Changed by a script', revision: 1 },
    });
    await expect(activity.getByRole('alert')).toContainText('Changed by a script');
    await expect(page.getByLabel('Text to edit')).toHaveValue('My own correction');
    await button(activity, 'Replace it with mine').click();
    await expect(activity.getByText('edited a comment')).toHaveCount(2);
    await button(activity, 'Delete').click();
    await button(page.getByRole('alertdialog'), 'Delete').click();
    await expect(activity).toContainText('deleted a comment');
    await expect(activity).not.toContainText('correction');
  });

  await test.step('a notification opens its incident, and a list opens in a window of its own', async () => {
    await button(page, /^Notifications, \d unread/).click();
    const panel = page.getByRole('region', { name: 'Notifications' });
    await expect(panel).toContainText('Acme');
    await scan(page);
    const [record] = await Promise.all([
      context.waitForEvent('page'),
      button(panel, /^New P0/)
        .first()
        .click(),
    ]);
    await expect(record).toHaveTitle(/^INC-\d .+ · Acme \| Picket$/);
    const [again] = await Promise.all([
      context.waitForEvent('page'),
      button(page, 'Give this page a new window').click(),
    ]);
    await expect(again).toHaveURL(page.url());
  });
  expect(errors).toEqual([]);
});
