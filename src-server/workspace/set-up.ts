import { refusal } from '../../src-shared/contract/problem.ts';
import type { launcherCalls } from '../../src-shared/workspace/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { addMember, createUser } from '../members/commands.ts';
import { createOrganisation } from '../organisations/commands.ts';
import { findSample } from '../sample/find.ts';
import { ensureSample } from '../sample/sample.ts';
import { deliver } from '../session/cookies.ts';
import { hashPassword } from '../session/passwords.ts';
import { issueApiToken, startSession } from '../session/sessions.ts';
import { commandIn } from '../storage/command.ts';
import type { Sql } from '../storage/store.ts';
import { readWorkspace, WORKSPACE_SCOPE } from './settings.ts';

async function refuseOnceSetUp(sql: Sql): Promise<void> {
  if ((await readWorkspace(sql)).owner_id === null) return;
  throw refusal('wrong_state', 'This workspace is already set up. Sign in as its owner.');
}

export const launcherHandlers: Handlers<typeof launcherCalls> = {
  async setUpWorkspace({ world }, { body }) {
    const owner = { ...body, passwordHash: await hashPassword(body.password) };
    return world.db.write(WORKSPACE_SCOPE, async (tx) => {
      await refuseOnceSetUp(tx.sql);
      const now = world.clock.now();
      const userId = await createUser(tx.sql, now, { ...owner, providerRole: 'admin' });
      const { orgId } = await createOrganisation(tx, { now, userId, name: body.organisation });
      await tx.sql
        .updateTable('workspace')
        .set({
          owner_id: userId,
          home_org_id: orgId,
          inactivity_interval: body.inactivity_interval,
        })
        .execute();

      // Whatever was done while exploring stays within reach, but only through the real owner.
      const sample = await findSample(tx.sql);
      if (sample) await addMember(commandIn(tx, { ...sample, now }), userId, 'admin');
      await tx.sql.deleteFrom('sessions').execute();

      const api_token = body.issue_api_token ? await issueApiToken(tx.sql, now, userId) : null;
      return { org_id: orgId, user_id: userId, api_token };
    });
  },

  async enterSample(context, { body }) {
    const { world } = context;
    const grant = await world.db.write(WORKSPACE_SCOPE, async (tx) => {
      await refuseOnceSetUp(tx.sql);
      const { userId } = await ensureSample(tx, world.clock.now(), world.keyring);
      return startSession(world, tx, userId, body.delivery);
    });
    return deliver(context, grant);
  },
};
