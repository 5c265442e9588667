import { expect } from '@playwright/test';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { OWNER } from '../support/programs.ts';
import { test, watchNotifications } from './desktop.ts';
import { bulkStrip, importInto, pickByKeys, selectionBar } from './findings.ts';
import { button, cell, choose, createWorkspace, list, navigation } from './journey.ts';

const targets = (acknowledge, resolve) => ({ acknowledge, resolve, business_hours: false });

/** Makes the workspace's organisation an MSSP with one policy, in which a P1 has one minute. */
async function becomeMssp(call) {
  const { user, org_id } = await call('getSession', {});
  await call('editCustomer', { params: { org_id }, body: { status: 'mssp' } });
  const policy = {
    targets: { P0: targets(30, 240), P1: targets(1, 480), P2: targets(240, 2400) },
    hours: { days: [1, 2, 3, 4, 5], from: '09:00', to: '17:00', holidays: [] },
    p0_unacknowledged: null,
    escalate_to: [user.id],
  };
  await call('setSla', { body: { policy } });
  return org_id;
}

async function addColleague(call, org_id) {
  const email = 'night@acme.example';
  const { invitation } = await call('inviteMember', {
    params: { org_id },
    body: { email, role_id: 'org-user' },
  });
  const account = { first_name: 'Night', second_name: 'Shift', password: OWNER.password };
  await call('joinByInvitation', { body: { token: invitation.link.split('#')[1], ...account } });
  const { access_token } = await call('signIn', { body: { email, password: OWNER.password } });
  return (name, input) => call(name, input, { tokens: { access_token } });
}

test("an MSSP's analyst works one queue over 40 customers", async ({ desktop }) => {
  const { page, inMain } = await desktop.launch();
  await createWorkspace(page);
  const { url, secret } = desktop.owner();
  const call = createApi(
    createHttpSend(() => url),
    { tokens: { access_token: secret } },
  );
  const mssp = await becomeMssp(call);
  const shown = await watchNotifications(inMain);
  const customers = [];
  for (let number = 1; number <= 40; number += 1) {
    const name = `Customer ${String(number).padStart(2, '0')}`;
    const { id } = await call('createCustomer', { body: { name, mssp_org_id: mssp } });
    customers.push(id);
    // The first one's minute runs while the rest of the work is done.
    await importInto(call, id, [
      `ssl,Certificate expires soon,low,www.customer-${number}.example`,
      ...(number === 1 ? ['web-apps,Admin panel is exposed,medium,admin.customer-1.example'] : []),
      ...(number === 7
        ? ['a', 'b', 'c'].map((it) => `fake-domains,Lookalike site,low,customer-7-${it}.test`)
        : []),
    ]);
  }
  const night = await addColleague(call, mssp);
  const dialog = page.getByRole('dialog');
  async function search(query, found) {
    await page.keyboard.press('/');
    await page.keyboard.press('Control+A');
    await page.keyboard.type(`${query} `);
    await page.keyboard.press('Enter');
    await expect(list(page).getByText(found, { exact: true })).toBeVisible();
  }

  await test.step('a bulk action across all of them', async () => {
    await navigation(page)
      .getByRole('link', { name: /^All customers/ })
      .click();
    await expect(list(page)).toContainText('44 incidents');
    await search('module:ssl', '40 incidents');
    await page.keyboard.press('*');
    await expect(selectionBar(page)).toContainText('All 40 selected');
    await page.keyboard.press('m');
    await expect(dialog).toContainText(
      /Assign 40 incidents to Day Shift.*40 customers: Customer 01/,
    );
    await dialog.getByLabel('Comment').fill('Renewals are being chased.');
    await page.keyboard.press('Control+Enter');
    await expect(bulkStrip(page)).toContainText('Changed 40 incidents');
    await expect(cell(page, 'Day Shift').first()).toBeVisible();
  });

  await test.step('a merge', async () => {
    await search('module:fake-domains', '3 incidents');
    await page.keyboard.press('Shift+X');
    await page.keyboard.press('Shift+M');
    await expect(dialog).toContainText('Customer 07');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('article')).toContainText(/Events \(3\).*Merged into it \(2\)/);
    await expect(list(page).getByText('1 incident', { exact: true })).toBeVisible();
    await page.keyboard.press('Escape');
  });

  await test.step('a P0 arrives', async () => {
    await importInto(call, customers[22], [
      'web-apps,Database backup is public,high,db.customer-23.example',
    ]);
    await expect.poll(shown.all).toContainEqual({
      title: 'Customer 23 · New P0: INC-2',
      body: 'Database backup is public',
    });
    await search('priority:P0', '1 incident');
    await expect(cell(page, 'Database backup is public')).toBeVisible();
    await page.keyboard.press('j');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('article')).toContainText(/Customer 23.*Acknowledgement due in/);
    await pickByKeys(page, 's', 'ack');
    await expect(page.getByRole('article')).toContainText(/Resolution due in (4h|3h 5\dm)/);
    // It stays open through a reload, although the list no longer has it.
    await search('priority:P0 status:open', '0 incidents');
    await page.reload();
    await expect(page.getByRole('article')).toContainText(/Customer 23.*Resolution due in/);
    await page.keyboard.press('Escape');
  });

  await test.step('a hand-over', async () => {
    await navigation(page).getByRole('link', { name: 'Hand-over' }).click();
    await choose(page, 'Next analyst', 'Night Shift');
    await page.getByLabel('Note', { exact: true }).fill('Every renewal is being chased.');
    await button(page, 'Hand over').click();
    const history = page.getByRole('region', { name: 'History' });
    await expect(history).toContainText('Reassigned 40 incidents.');
    await button(page, /^Due/).click();
    await expect(cell(page, 'due in').first()).toBeVisible();
    const [{ id }] = (await night('listHandovers', { query: {} })).items;
    await night('acceptHandover', { params: { id } });
    await expect(history).toContainText('Accepted');
    expect((await night('countQueue', { body: { query: 'assignee:me' } })).total).toBe(40);
  });

  await test.step('the P1 that nobody acknowledged breaches its SLA', async () => {
    await navigation(page)
      .getByRole('link', { name: /^All customers/ })
      .click();
    await expect(list(page)).toContainText('43 incidents');
    const escalation = {
      title: 'Customer 01 · Escalated to you: INC-2',
      body: 'Admin panel is exposed',
    };
    await expect.poll(shown.all, { timeout: 80_000, intervals: [250] }).toContainEqual(escalation);
    await search('is:breached', '1 incident');
    await expect(cell(page, 'overdue')).toBeVisible();
    await cell(page, 'Customer 01').click();
    await expect(page.getByRole('article')).toContainText(
      'escalated it to Day Shift. It was not acknowledged in time',
    );
  });
});
