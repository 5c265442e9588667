import { USUAL_LOOKS } from '../../src-shared/reports/executive/report.ts';
import { firstSlides } from '../../src-shared/reports/executive/slides.ts';
import { ROOT_TAG } from '../../src-shared/tags/tag.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { dateIn } from '../../src-shared/time/zones.ts';
import { accessTo } from '../access/access.ts';
import { principalOf } from '../access/principal.ts';
import { addAsset } from '../assets/commands.ts';
import { createFile, writeChunk } from '../files/files.ts';
import { startImport } from '../imports/commands.ts';
import { takeInIntel } from '../intel/take-in.ts';
import { addMember, createUser } from '../members/commands.ts';
import type { Keyring } from '../operations/keys/keyring.ts';
import { createOrganisation } from '../organisations/commands.ts';
import { insertDraft } from '../reports/executive/commands.ts';
import type { Transaction } from '../storage/store.ts';
import { addTag } from '../tags/commands.ts';
import { addSampleFilters } from './filters.ts';
import { findSample, type Sample } from './find.ts';
import { SAMPLE_ASSETS, sampleCsv } from './findings.ts';
import { sampleIntel } from './intel.ts';
import { addSampleLookalikes } from './lookalikes.ts';
import { addSamplePurchases } from './purchases.ts';
import { SAMPLE_TAGS } from './tags.ts';
import { addSampleTakedowns } from './takedowns.ts';
import { addSampleVendors } from './vendors.ts';

/** Creates the sample organisation. Its findings enter as any file does, by an import. */
export async function ensureSample(
  tx: Transaction,
  now: number,
  keyring: Keyring,
): Promise<Sample> {
  const existing = await findSample(tx.sql);
  if (existing) return existing;
  const sampleUser = (second_name: string): Promise<string> =>
    createUser(tx.sql, now, {
      email: `${second_name.toLowerCase()}@sample.invalid`,
      first_name: 'Sample',
      second_name,
      passwordHash: null,
    });
  const userId = await sampleUser('Analyst');
  const name = 'Example Bank (sample data)';
  const command = await createOrganisation(tx, { now, userId, name, isSample: true });
  await addMember(command, await sampleUser('Colleague'), 'org-user');
  for (const value of SAMPLE_ASSETS) await addAsset(command, { value });
  for (const { children, ...parent } of SAMPLE_TAGS) {
    const parent_id = await addTag(command, { ...parent, parent_id: ROOT_TAG }, 'custom');
    for (const child of children) await addTag(command, { ...child, parent_id }, 'custom');
  }

  const file = await createFile(command);
  await writeChunk(command, file.id, 0, Buffer.from(sampleCsv(now)));
  await startImport(command, { upload_id: file.id, name: 'sample-findings.csv' });
  const { records, remarks } = sampleIntel(now);
  await takeInIntel(
    command,
    { source: 'Sample data', importId: null, acquiredAt: now, keyring },
    records,
    remarks,
  );
  await addSampleLookalikes(command, keyring);
  const access = await accessTo(tx.sql, now, await principalOf(tx.sql, userId), command.orgId);
  const asOwner = { ...command, rights: access.rights };
  await addSampleFilters(asOwner);
  await addSampleTakedowns(asOwner);
  await addSamplePurchases(asOwner, access);
  await addSampleVendors(asOwner, keyring);
  // It has no figures until it is opened, by when the import has run.
  const range = { from_date: dateIn('UTC', now - 29 * DAY), to_date: dateIn('UTC', now) };
  const settings = { ...USUAL_LOOKS, ...range, title: 'Business review (sample data)', emails: [] };
  const type = 'business-review';
  await insertDraft(command, { type, settings, slides: firstSlides(type), origin: null });
  return { orgId: command.orgId, userId };
}
