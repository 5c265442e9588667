import { discuss } from './discussion.ts';

export async function furnish({ owner, provider }) {
  const terms = { tier: '', quota: null, billed: false, renewal_recipients: [] };
  await provider.call('createContract', {
    params: { org_id: owner.orgId },
    body: { ...terms, product: 'purchases', start_date: '2026-01-01', end_date: '2027-12-31' },
  });
  const requestPurchase = { body: { kind: 'card', listing: 'A private listing' } };
  const params = { id: (await owner.call('requestPurchase', requestPurchase)).id };
  return {
    ...(await discuss({ owner, provider }, 'purchase', params.id)),
    requestPurchase,
    getPurchase: { params },
    movePurchase: { params, body: { state: 'failed', note: 'It has gone' } },
  };
}
