import { startAccounts } from './accounts.ts';
import { codeIn, newSamlProvider, postAnswer } from './saml-provider.ts';

export const samlProvider = newSamlProvider();

/** The customer of `startAccounts`, with single sign-on by SAML. */
export async function startSaml() {
  const accounts = await startAccounts();
  const { boss, visitor, owner, withGrant } = accounts;
  const params = { org_id: boss.orgId };

  async function configure(change, admin = boss) {
    const { configuration } = await admin.call('getSso', { params });
    const settings = { ...samlProvider.settings, ...change };
    return admin.call('saveSso', { params, body: { settings, revision: configuration?.revision } });
  }
  async function finish({ url, verifier }, person, { provider = samlProvider, ...edits } = {}) {
    const code = codeIn(await postAnswer(provider.answer(url, person, edits)));
    return visitor.call('finishSso', { body: { code, verifier } });
  }
  const start = (more) => visitor.call('startSsoSignIn', { body: { name: 'other', ...more } });

  await configure({ default_role: 'org-user' });
  return {
    ...accounts,
    params,
    configure,
    start,
    finish,
    approve: (...domains) => owner.call('approveSsoDomains', { params, body: { domains } }),
    link: async (client, sub) =>
      finish(await client.call('startSsoLink', { body: { org: boss.orgId } }), { sub }),
    bySso: async (person, options) =>
      withGrant((await finish(await start(), person, options)).grant),
  };
}
