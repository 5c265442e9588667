import { expect, test } from 'vitest';
import { sweep } from '../../src-server/jobs/sweep.ts';
import { RECORDING_LIMITS } from '../../src-shared/recordings/calls.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { refusedWith, startWorkspace } from '../support/server.ts';

test('a recording needs the flag, keeps to its limits, is logged when watched, and expires', async () => {
  const { world, clock, owner, addMember } = await startWorkspace({ jobs: false });
  const analyst = await addMember('org-user', 'Night');
  const set = (table, values) =>
    world.db.write('test', ({ sql }) => sql.updateTable(table).set(values).execute());
  const list = async (query = {}) => (await owner.call('listRecordings', { query })).items;
  await expect(analyst.call('startRecording', {})).rejects.toThrow('recorder is off');

  await set('organisations', { flags: '{"session_recorder":true}' });
  const { id } = await analyst.call('startRecording', {});
  const append = (position, events, who = analyst, to = id) =>
    who.call('appendToRecording', { params: { id: to }, body: { position, events } });
  await append(0, '["één"]');
  await append(0, '["again"]');
  await append(1, '["two"]');
  await expect(append(3, '[]')).rejects.toThrow('Part 2 must come first');
  await expect(append(2, '[]', owner)).rejects.toMatchObject(refusedWith('not_found'));
  await expect(append(2, 'x'.repeat(RECORDING_LIMITS.partBytes + 1))).rejects.toThrow(
    'at most 2 MB',
  );
  await set('recordings', { bytes: RECORDING_LIMITS.recordingBytes });
  await expect(append(2, '[]')).rejects.toThrow('at most 20 MB');
  await set('recordings', { bytes: 0, stored_bytes: RECORDING_LIMITS.organisationBytes });
  await expect(append(2, '[]')).rejects.toMatchObject(refusedWith('quota_exceeded'));
  await expect(analyst.call('startRecording', {})).rejects.toThrow('fill their 500 MB');

  expect(await list({ search: 'NIGHT acme' })).toMatchObject([
    { id, user_name: 'Night', org_name: 'Acme', parts: 2 },
  ]);
  expect(await list({ search: 'day' })).toEqual([]);
  const params = { org_id: owner.orgId, id };
  expect(await owner.call('replayRecording', { params })).toEqual({
    parts: [{ events: '["één"]' }, { events: '["two"]' }],
  });
  await owner.call('deleteRecording', { params });
  const log = await world.db.read
    .selectFrom('activities')
    .select(['action', 'user_id'])
    .where('subject_id', '=', id)
    .orderBy('id')
    .execute();
  expect(log).toEqual(['exported', 'removed'].map((action) => ({ action, user_id: owner.userId })));

  await append(0, '[]', analyst, (await analyst.call('startRecording', {})).id);
  await set('recordings', { started_at: clock.now() - RECORDING_LIMITS.days * DAY });
  await sweep(world);
  expect(await list()).toHaveLength(1);
  await clock.advance(1000);
  expect(await list()).toEqual([]);
  await sweep(world);
  expect(await world.db.read.selectFrom('recording_parts').selectAll().execute()).toEqual([]);
});
