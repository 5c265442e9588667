import { createApi, type Send } from '../client/api.ts';
import { refusal } from '../contract/problem.ts';
import type { ChannelHandlers } from '../host/bridge.ts';
import type { SessionPlatform } from '../session/platform.ts';
import type { Delivery } from '../session/schemas.ts';
import type { Session } from '../session/session.ts';
import type { SIGN_IN_CHANNELS, SsoErrand } from './channels.ts';
import type { SsoProof, SsoResult, SsoTrip } from './sso.ts';

interface Host {
  /** Sends a request with no token. */
  http: Send;
  delivery: () => Delivery;
  visit: () => SessionPlatform['visit'];
  /** Throws while there is no server. */
  session: () => Session;
  sessionIfAny: () => Session | undefined;
}

/** How both hosts answer the channels that begin, keep and end a session. */
export function signInChannelHandlers(
  host: Host,
): Pick<ChannelHandlers, Exclude<keyof typeof SIGN_IN_CHANNELS, 'reportInteraction'>> {
  const asVisitor = createApi(host.http);
  let travelling: AbortController | undefined;

  function start(errand: SsoErrand, loopback_port?: number): Promise<SsoTrip> {
    if (errand.purpose === 'sign-in')
      return asVisitor('startSsoSignIn', { body: { ...errand, loopback_port } });
    const asUser = createApi(host.session().send);
    const { org_id } = errand;
    return errand.purpose === 'link'
      ? asUser('startSsoLink', { body: { org: org_id, loopback_port } })
      : asUser('startSsoTest', { params: { org_id }, body: { loopback_port } });
  }

  async function finish(proof: SsoProof, session: Session): Promise<SsoResult> {
    // The user may have chosen another server meanwhile, which must not be sent this one's proof.
    if (session !== host.session()) throw refusal('cancelled', 'The server was changed meanwhile.');
    const { grant, ...result } = await asVisitor('finishSso', {
      body: { ...proof, delivery: host.delivery() },
    });
    if (grant) await session.begin(grant);
    return result;
  }

  return {
    async signIn(credentials) {
      const session = host.session();
      const grant = await asVisitor('signIn', {
        body: { ...credentials, delivery: host.delivery() },
      });
      await session.begin(grant, credentials.new_password ?? credentials.password);
    },
    signOut: () => host.sessionIfAny()?.signOut(),

    extendSession: () => host.sessionIfAny()?.extend(),
    refetchToken: () => host.session().refetch(),
    unlock: ({ password }) => host.session().unlock(password),

    async startSso(errand) {
      const visit = host.visit();
      if (!visit) return start(errand);
      const session = host.session();
      travelling?.abort();
      travelling = new AbortController();
      let verifier = '';
      const code = await visit(async (port) => {
        const trip = await start(errand, port);
        verifier = trip.verifier;
        return trip.url;
      }, travelling.signal);
      return finish({ code, verifier }, session);
    },
    finishSso: (proof) => finish(proof, host.session()),
    cancelSso: () => travelling?.abort(),
  };
}
