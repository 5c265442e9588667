import { expect } from 'vitest';
import { eventually } from '../../support/server.ts';
import { png } from '../../support/pictures.ts';
import { discuss } from './discussion.ts';

/** Its address is in a range that the guard refuses, so nothing is looked up or contacted. */
const URL = 'https://192.0.2.1/private';

export async function furnish({ owner, provider }) {
  const dates = { start_date: '2026-01-01', end_date: '2027-12-31' };
  const terms = {
    product: 'takedowns',
    tier: '',
    quota: null,
    billed: false,
    renewal_recipients: [],
  };
  await provider.call('createContract', {
    params: { org_id: owner.orgId },
    body: { ...terms, ...dates },
  });
  const settings = {
    body: { sender_name: 'A private desk', sender_address: 'private@acme.example' },
  };
  await owner.call('setTakedownSettings', settings);
  const fields = { document_name: 'A private mark', document_type: 'trademark-certificate' };
  const certificate = { query: { ...fields, name: 'private.png' }, body: png() };
  const ofCertificate = { params: { id: (await owner.call('addCertificate', certificate)).id } };
  const upload = { query: { name: 'private.csv' }, body: Buffer.from(`Suspect URL\n${URL}\n`) };
  const [{ takedown_id: id }] = (await owner.call('uploadTakedowns', upload)).results;
  const params = { id };
  await eventually(async () =>
    expect((await owner.call('getTakedown', { params })).notices).toHaveLength(2),
  );
  const picture = { params, query: { name: 'private.png' }, body: png() };
  const { notices, evidence } = await owner.call('addTakedownEvidence', picture);
  const [ofSent, ofDraft] = notices.map((it) => ({ id, notice_id: it.id }));
  const approval = { delivery: 'outside', revision: 1 };
  await owner.call('approveNotice', { params: ofSent, body: approval });
  const { role, name, address, subject, body } = notices[1];
  const move = { status: 'invalid', reason: 'It was a mistake' };
  return {
    ...(await discuss({ owner, provider }, 'takedown', id)),
    getTakedownsByIds: { body: { ids: [id] } },
    getTakedown: { params },
    requestTakedown: { body: { suspect_url: 'https://192.0.2.2/' } },
    requestTakedownsOf: { body: { event_ids: [(await owner.events())[0]?.id] } },
    uploadTakedowns: { ...upload, body: Buffer.from('Suspect URL\n192.0.2.3\n') },
    moveTakedown: { params, body: move },
    moveTakedowns: { body: { ids: [id], ...move } },
    checkTakedown: { params },
    noteTakedown: { params, body: { text: 'A note' } },
    addTakedownEvidence: picture,
    getTakedownPicture: { params: { id, item_id: evidence[0].id } },
    requestTakedownFile: { body: { of: 'takedown', id } },
    addNotice: { params, body: { role: 'cdn', name: 'Edge' } },
    editNotice: {
      params: ofDraft,
      body: { role, name, address, subject, body, certificate_ids: [], revision: 1 },
    },
    discardNotice: { params: ofDraft },
    approveNotice: { params: ofDraft, body: approval },
    recordReply: { params: ofSent, body: { state: 'replied' } },
    setTakedownSettings: settings,
    addCertificate: certificate,
    editCertificate: { ...ofCertificate, body: fields },
    removeCertificate: ofCertificate,
  };
}
