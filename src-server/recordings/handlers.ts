import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { DONE } from '../../src-shared/contract/call.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { RECORDING_LIMITS, type recordingCalls } from '../../src-shared/recordings/calls.ts';
import { formatBytes } from '../../src-shared/text/count.ts';
import { accessTo } from '../access/access.ts';
import type { Handlers, OrgContext } from '../http/handler.ts';
import { runCommand } from '../storage/command.ts';
import { appendPart, logHandling, startRecording } from './commands.ts';
import { listRecordings } from './queries.ts';

function requireRecorder({ access }: Pick<OrgContext, 'access'>): void {
  if (!access.flags.session_recorder)
    throw refusal('wrong_state', 'The session recorder is off for this organisation.');
}

export const recordingHandlers: Handlers<typeof recordingCalls> = {
  async startRecording(context) {
    requireRecorder(context);
    return context.command(async (command) => ({ id: await startRecording(command) }));
  },

  async appendToRecording(context, { params, body: { position, events } }) {
    requireRecorder(context);
    const bytes = Buffer.byteLength(events);
    if (bytes > RECORDING_LIMITS.partBytes)
      throw refusal(
        'too_large',
        `A part holds at most ${formatBytes(RECORDING_LIMITS.partBytes)}.`,
      );
    const part = { position, bytes, gzip: await promisify(gzip)(events) };
    return context.command((command) => appendPart(command, params.id, part).then(() => DONE));
  },

  listRecordings: ({ sql, world }, { query }) => listRecordings(sql, world.clock.now(), query),

  async replayRecording({ sql, world, actor }, { params: { org_id, id } }) {
    // It shows the organisation's data, which another region's server must not give out.
    await accessTo(sql, world.clock.now(), actor.principal, org_id);
    // Not the call's own command, whose reply would be stored and outlive the recording.
    await runCommand(world, { orgId: org_id, userId: actor.user.id }, (command) =>
      logHandling(command, id, 'exported'),
    );
    const rows = await sql
      .selectFrom('recording_parts')
      .select('gzip')
      .where('recording_id', '=', id)
      .orderBy('position')
      .execute();
    const parts = await Promise.all(rows.map((row) => promisify(gunzip)(row.gzip)));
    return { parts: parts.map((part) => ({ events: part.toString() })) };
  },

  deleteRecording: (context, { params: { id } }) =>
    context.command(async (command) => {
      await logHandling(command, id, 'removed');
      await command.sql.deleteFrom('recordings').where('id', '=', id).execute();
      command.announce('organisation', null);
      return DONE;
    }),
};
