import { hashPassword } from '../../../src-server/session/passwords.ts';
import { startSession } from '../../../src-server/session/sessions.ts';
import { samlProvider } from '../../support/sso.ts';

const PASSWORD = 'A-private-password-1';

export async function furnish({ owner, member, provider, world }) {
  const params = { org_id: owner.orgId };
  const settings = {
    ...samlProvider.settings,
    name: `private-${owner.orgId}`,
    issuer: 'urn:private',
  };
  const token = { name: 'A private token', org: owner.orgId, rights: { incidents: 'read' } };
  const domains = [`private-${owner.orgId}.example`];
  await owner.call('saveSso', { params, body: { settings } });
  await provider.call('approveSsoDomains', { params, body: { domains } });
  await owner.call('setPasswordPolicy', { params, body: { reuse_password: 2 } });
  const { id } = await owner.call('createApiToken', { body: token });
  const password_hash = await hashPassword(PASSWORD);
  await world.db.write('test', async (tx) => {
    const identity = { ...params, subject: 'private', user_id: owner.userId, created_at: 0 };
    await tx.sql
      .updateTable('users')
      .set({ password_hash })
      .where('id', '=', owner.userId)
      .execute();
    await tx.sql.insertInto('sso_identities').values(identity).execute();
    await startSession(world, tx, owner.userId, 'bearer', { client: 'A private laptop' });
  });
  const [session] = (await owner.call('listSessions', {})).items;
  const ofMember = { params: { uid: member.userId } };
  const withPassword = { body: { password: PASSWORD } };

  return {
    setPasswordPolicy: { body: { reuse_password: 3 } },
    changePassword: { ...ofMember, body: { new_password: PASSWORD } },
    requestPasswordReset: { body: { email: 'nobody@acme.example' } },
    checkPasswordReset: { body: { token: 'unknown' } },
    resetPassword: { body: { token: 'unknown', new_password: PASSWORD } },
    copyResetLink: ofMember,
    recoverAccount: { body: { new_password: PASSWORD }, answers: 'forbidden' },
    getMemberSecurity: ofMember,
    beginSecondFactor: { body: { kind: 'totp', password: PASSWORD } },
    confirmSecondFactor: { body: { code: '123456' }, answers: 'wrong_state' },
    renewRecoveryCodes: { ...withPassword, answers: 'wrong_state' },
    removeSecondFactor: withPassword,
    resetSecondFactor: ofMember,
    endSession: { params: { id: session.id } },
    countNewP0s: { body: { watch_token: 'unknown' } },
    createApiToken: { body: token },
    revokeApiToken: { params: { id } },
    revokeOrganisationToken: { params: { id } },
    saveSso: { body: { settings: { ...settings, default_role: 'audit' }, revision: 1 } },
    requireSso: { body: { requires_sso: false } },
    approveSsoDomains: { body: { domains } },
    unlinkSso: { params: { id: owner.orgId } },
    startSsoSignIn: { body: { name: 'unknown' } },
    startSsoLink: { body: { org: owner.orgId } },
    startSsoTest: { body: {} },
    finishSso: { body: { code: 'unknown', verifier: 'unknown' } },
  };
}
