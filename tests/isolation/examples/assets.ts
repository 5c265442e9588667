import { onTestFinished, vi } from 'vitest';
import { newId } from '../../../src-server/storage/rows.ts';
import { add, turn, uploaded } from '../../support/assets.ts';
import { startClouds, TOKEN } from '../../support/clouds.ts';
import { png } from '../../support/pictures.ts';

export async function furnish({ owner, world, setTerms }) {
  const file = await uploaded(owner, 'private-logo.png', png());
  const { id } = await add(owner, 'logo', 'A private logo', { file });
  const ofLogo = { params: { id } };
  const mail = { body: { frequency: 'daily', emails: ['private-quota@acme.example'] } };
  await owner.call('setQuotaMail', mail);

  const app = await add(owner, 'web-app', 'private-app.example', { name: 'A private app' });
  await turn(owner, false, app);
  const group = {
    id: newId(),
    org_id: owner.orgId,
    name: 'A private group',
    likeness: '0',
    enabled: 1,
  };
  await world.db.write(owner.orgId, async ({ sql }) => {
    await sql.insertInto('web_app_groups').values(group).execute();
    await sql.updateTable('assets').set({ group_id: group.id }).where('id', '=', app.id).execute();
  });

  const clouds = await startClouds({});
  for (const [name, url] of Object.entries(clouds.env)) vi.stubEnv(name, url);
  onTestFinished(() => clouds.stop().then(vi.unstubAllEnvs));
  await setTerms(owner.orgId, { flags: { cloud_connector: true } });
  const connector = { name: 'A private connector', credentials: TOKEN };
  const connected = await owner.call('addCloudConnector', { body: connector });
  return {
    getAssetMap: { query: { asset_id: app.id } },
    switchWebAppGroup: { params: { id: group.id }, body: { enabled: false } },
    takeScreenshots: { body: { asset_id: app.id }, answers: 'not_found' },
    addCloudConnector: { body: { ...connector, name: 'Another' } },
    runCloudConnector: { params: { id: connected.id }, body: { credentials: TOKEN } },
    listAssetSchedules: { query: { asset_id: app.id } },
    getAsset: ofLogo,
    getAssetPicture: ofLogo,
    downloadAssetFile: ofLogo,
    editAsset: { ...ofLogo, body: { name: 'Renamed' } },
    switchAssets: { body: { ids: [id], enabled: false } },
    uploadAssets: { query: {}, body: Buffer.from('Value\nuploaded.example\n') },
    listAssetActivity: { query: { asset_id: id } },
    decideAssetRequests: { body: { ids: [id], approved: true }, answers: 'wrong_state' },
    setQuotaMail: mail,
    requestAssetReport: { body: {} },
    requestAssetActivityReport: { body: {} },
  };
}
