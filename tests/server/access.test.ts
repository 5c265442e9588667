import { describe, expect, test } from 'vitest';
import { calls } from '../../src-shared/contract/calls.ts';
import { uploadFile } from '../../src-shared/imports/upload.ts';
import { clientOf, csv, refusedWith, startWorkspace } from '../support/server.ts';

const ALL = Object.entries(calls);
const IN_ORGANISATION = ALL.filter(([, { permission }]) => 'menu' in permission);

/** An organisation with one of everything, and a valid input for every call on it. */
async function furnished() {
  const workspace = await startWorkspace();
  const { owner } = workspace;
  const asset = await owner.call('addAsset', { body: { value: 'private.example' } });
  const imported = await owner.import(csv({ host: 'private.example' }, { port: 'private' }));
  const [{ incident_id }] = await owner.incidents();
  const [event] = await owner.events();
  const [rule] = (await owner.call('listRules', { query: {} })).items;
  const upload_id = await uploadFile(owner.call, new Blob([csv({ host: 'private.example' })]));
  const reportRequest = { name: 'Report', type: 'incidents', format: 'xlsx' };
  const report = await owner.call('requestReport', { body: reportRequest });

  const ids = {
    assets: asset.id,
    imports: imported.id,
    incidents: incident_id,
    events: event.id,
    'search-rule': rule.id,
    uploads: upload_id,
    reports: report.id,
    jobs: report.id,
  };
  const bodies = {
    addAsset: { value: 'new.example' },
    listEvents: { incident_id, asset_id: asset.id },
    getIncidentsByIds: { ids: [incident_id] },
    editIncident: { revision: 1, priority: 0 },
    commentOnIncident: { comment: 'A long enough comment.' },
    previewImport: { upload_id },
    startImport: { upload_id, name: 'file' },
    createRule: rule,
    editRule: rule,
    requestReport: reportRequest,
  };
  const inputOf = (name) => ({
    params: { id: ids[calls[name].path.split('/')[3]], org_id: owner.orgId, uid: owner.userId },
    query: { offset: 0 },
    body:
      calls[name].body === 'bytes' ? new Uint8Array(1) : calls[name].body && (bodies[name] ?? {}),
  });
  const attempt = (client, name, orgId) =>
    client.send(name, inputOf(name), { orgId }).then(
      (response) => response.text(),
      (error) => error.problem.code,
    );
  return { ...workspace, attempt, secrets: ['private', ...Object.values(ids)] };
}

describe('every call in the table', () => {
  test('needs a token unless it says otherwise', async () => {
    const { url, attempt } = await furnished();
    const guarded = ALL.filter(([, { permission }]) => permission.kind !== 'anyone');
    for (const token of [null, 'pka_made-up']) {
      for (const [name] of guarded)
        expect(await attempt(clientOf(url, token), name), name).toBe('unauthenticated');
    }
    expect(
      ALL.filter((call) => !guarded.includes(call))
        .map(([name]) => name)
        .sort(),
    ).toEqual(['getWorkspace', 'refreshSession', 'signIn']);
  });

  test("refuses another organisation's user, and finds none of its records for them", async () => {
    const { owner, attempt, addStranger, secrets } = await furnished();
    const stranger = await addStranger();
    const before = await owner.incidents();
    for (const [name, { path }] of IN_ORGANISATION) {
      expect(await attempt(stranger, name, owner.orgId), name).toBe('no_org_access');
      const answer = await attempt(stranger, name);
      expect(path.includes('{id}') ? answer : 'not_found', name).toBe('not_found');
      expect(
        secrets.filter((secret) => answer.includes(secret)),
        name,
      ).toEqual([]);
    }
    expect(await owner.incidents()).toEqual(before);
  });

  test('lets an auditor read and not write', async () => {
    const { attempt, addMember } = await furnished();
    const auditor = await addMember('audit');
    for (const [name, { permission }] of IN_ORGANISATION) {
      const writes = permission.kind === 'write' || name === 'cancelJob';
      const isOwnersFile = calls[name].reply === 'stream';
      expect(await attempt(auditor, name), name).toMatch(
        writes ? /^read_only$/ : isOwnersFile ? /^not_found$/ : /^\{/,
      );
    }
    expect(await attempt(auditor, 'setSessionPolicy')).toBe('forbidden');
  });
});

test('a path and a linked_org_id that disagree are refused, and set-org needs a membership', async () => {
  const { owner, addStranger } = await startWorkspace();
  const stranger = await addStranger();
  const { orgId } = stranger;
  await expect(
    owner.call('listMembers', { params: { org_id: owner.orgId }, query: {} }, { orgId }),
  ).rejects.toThrow('different organisations');
  await expect(
    stranger.call('setDefaultOrganisation', { body: { org: owner.orgId } }),
  ).rejects.toMatchObject(refusedWith('no_org_access'));
});
