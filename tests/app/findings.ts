import { expect } from '@playwright/test';
import { uploadFile } from '../../src-shared/imports/upload.ts';

/** Imports lines of `module,title,magnitude,host` into an organisation, and waits for that. */
export async function importInto(call, orgId, lines) {
  const there = (name, input) => call(name, input, { orgId });
  const file = new Blob([['module,title,magnitude,host', ...lines].join('\n')]);
  const body = { upload_id: await uploadFile(there, file), name: 'findings.csv' };
  const { id } = await there('startImport', { body });
  const state = async () => (await there('getImport', { params: { id } })).state;
  await expect.poll(state, { intervals: [25], timeout: 30_000 }).toBe('done');
}

export const selectionBar = (page) => page.getByRole('region', { name: 'Selection' });
export const bulkStrip = (page) => page.getByRole('region', { name: 'Bulk edit' });

/** Presses a picker's key, and chooses by typing. */
export async function pickByKeys(page, key, typed) {
  await page.keyboard.press(key);
  await page.keyboard.type(typed);
  await page.keyboard.press('Enter');
}
