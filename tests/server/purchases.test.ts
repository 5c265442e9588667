import { expect, test } from 'vitest';
import { csv, refusedWith } from '../support/server.ts';
import { addSubgroup, startProvider } from '../support/tenancy.ts';

const CARD = { kind: 'card', listing: 'A shop, lot 7', price: 12.5, details: { bin: '411111' } };

const ask = (client, more = {}) => client.call('requestPurchase', { body: { ...CARD, ...more } });
const move = (who, { id, org_id }, body) =>
  who.call('movePurchase', { params: { id }, body }, { orgId: org_id });

async function start(quota) {
  const workspace = await startProvider({ jobs: false });
  const parent = await workspace.customer('Bank');
  const terms = { tier: '', billed: false, renewal_recipients: [], quota };
  await workspace.provider.call('createContract', {
    params: { org_id: parent.orgId },
    body: { ...terms, product: 'purchases', start_date: '2026-01-01', end_date: '2026-12-31' },
  });
  const credits = async () => (await parent.call('getPurchaseStanding', {})).credits;
  return { ...workspace, parent, credits };
}

test("a subgroup's purchase is approved by its parent, made by the provider, and logged", async () => {
  const { parent, provider, hire, credits } = await start(2);
  const teller = await hire(await addSubgroup(parent, 'North'), 'org-user', 'Teller');
  const latestNews = async (who) => (await who.call('listNotifications', {})).items[0].kind;
  const purchase = await ask(teller);
  expect([purchase.awaits_approval, await credits(), await latestNews(parent)]).toEqual([
    true,
    2,
    'purchase-approval',
  ]);
  await expect(move(teller, purchase, { state: 'initiated' })).rejects.toThrow('Only the parent');
  await move(parent, purchase, { state: 'initiated' });
  expect([await credits(), await latestNews(provider)]).toEqual([1, 'purchase-wanted']);
  expect((await provider.call('getPurchaseStanding', {})).waiting).toMatchObject([
    { name: 'North', total: 1 },
  ]);
  await expect(move(parent, purchase, { state: 'processing' })).rejects.toThrow(
    'Only your provider',
  );
  await move(provider, purchase, { state: 'processing' });
  await expect(move(provider, purchase, { state: 'purchased' })).rejects.toThrow('what was paid');
  await move(provider, purchase, { state: 'purchased', price: 19.99 });
  await expect(move(provider, purchase, { state: 'failed', note: 'No' })).rejects.toMatchObject(
    refusedWith('wrong_state'),
  );

  expect(await latestNews(teller)).toBe('purchase-ended');
  expect(await teller.call('getLastPurchase', { params: { org_id: teller.orgId } })).toMatchObject({
    purchase: { display_id: 'PUR-1', state: 'purchased', price: 19.99 },
  });
  const { items } = await teller.call('listPurchaseLogs', { query: {} });
  expect(items.map(({ state, price }) => `${state} ${price}`)).toEqual([
    'purchased 19.99 USD',
    'processing 12.50 USD',
    'initiated 12.50 USD',
    'requested 12.50 USD',
  ]);
});

test('a failed purchase gives its credit back, and none is made without one', async () => {
  const { parent, credits } = await start(1);
  expect(await parent.call('getLastPurchase', { params: { org_id: parent.orgId } })).toEqual({
    purchase: null,
  });
  const first = await ask(parent);
  await expect(ask(parent)).rejects.toMatchObject(refusedWith('quota_exceeded'));
  await expect(move(parent, first, { state: 'failed' })).rejects.toThrow('Say why');
  await move(parent, first, { state: 'failed', note: 'The listing has gone' });
  expect(await credits()).toBe(1);
});

test("a card's number is never stored, and an event is purchased once", async () => {
  const { owner, world } = await startProvider();
  const number = '4111 1111 1111 1111';
  await expect(ask(owner, { details: { bin: number } })).rejects.toThrow('six or eight digits');
  await expect(ask(owner, { details: { cvv: '123' } })).rejects.toThrow('no field cvv');
  await owner.import(csv({ module: 'card-leaks' }));
  const [{ id: event_id }] = await owner.events();
  await ask(owner, { event_id, listing: number, note: number, details: { mark: number } });
  await expect(ask(owner, { event_id })).rejects.toThrow('PUR-1 is for this event already');
  const rows = ['purchases', 'purchase_logs'].map((it) =>
    world.db.read.selectFrom(it).selectAll().execute(),
  );
  const stored = JSON.stringify(await Promise.all(rows));
  expect([stored.includes(number), stored.match(/411111•+1111/g).length]).toEqual([false, 3]);
});

test("a purchase's comments hold no card number, mention people, and can be internal", async () => {
  const { parent, provider, hire } = await start(1);
  const teller = await hire(parent.orgId, 'org-user', 'Teller');
  const { id, org_id } = await ask(parent);
  const params = { id };
  const { people } = await parent.call('getCommentOptions', {});
  const { name } = people.find((it) => it.id === teller.userId);
  const made = await parent.call('commentOnPurchase', {
    params,
    body: { comment: `It is 4111111111111111, @${name}` },
  });
  await provider.call(
    'commentOnPurchase',
    { params, body: { comment: 'The seller is slow.' } },
    { orgId: org_id },
  );
  expect((await teller.call('listNotifications', {})).items).toMatchObject([
    {
      headline: expect.stringContaining('mentioned you on PUR-1'),
      route: `/purchases?org=${org_id}&open=${id}`,
    },
  ]);

  const ofComment = { id, comment_id: made.id };
  await parent.call('editPurchaseComment', {
    params: ofComment,
    body: { comment: 'No, it is 4012888888881881', revision: 1 },
  });
  const trail = async (who) =>
    (await who.call('listPurchaseActivity', { params, query: {} }, { orgId: org_id })).items;
  const seen = await trail(teller);
  expect(seen.map(({ action, comment }) => [action, comment])).toEqual([
    ['changed', null],
    ['commented', 'No, it is 401288••••••1881'],
  ]);
  expect(seen[0].details.old).toContain('411111••••••1111');
  await parent.call('deletePurchaseComment', { params: ofComment, query: {} });
  expect((await trail(provider)).flatMap(({ comment }) => comment ?? [])).toEqual([
    'The seller is slow.',
  ]);
});
