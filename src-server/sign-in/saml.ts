import { generateServiceProviderMetadata, SAML, ValidateInResponseTo } from '@node-saml/node-saml';
import { z } from 'zod';
import { refusal } from '../../src-shared/contract/problem.ts';
import { MINUTE } from '../../src-shared/time/clock.ts';
import { entityIdOf, PEM_BLOCK } from './sso-configuration.ts';
import { firstText, type Protocol, type Trip } from './sso-protocol.ts';

const CLAIMS = 'http://schemas.xmlsoap.org/ws/2005/05/identity/claims';
const TRANSIENT = 'urn:oasis:names:tc:SAML:2.0:nameid-format:transient';

const Confirmation = z.object({
  SubjectConfirmationData: z.tuple([z.object({ $: z.object({ Recipient: z.string() }) })]),
});
const Assertion = z.object({
  Assertion: z.object({
    Subject: z.tuple([z.object({ SubjectConfirmation: z.array(Confirmation) })]),
  }),
});

function serviceFor({ configuration, callbackUrl, secretFor }: Trip): SAML {
  const requestId = secretFor('request');
  // The trip's row is the store of requests: it knows this one id, and can be answered once.
  const lookUp = async (id: string | null): Promise<string | null> =>
    id === requestId ? new Date().toISOString() : null;
  return new SAML({
    callbackUrl,
    issuer: entityIdOf(configuration.org_id),
    entryPoint: configuration.sign_in_url ?? '',
    idpIssuer: configuration.issuer,
    idpCert: configuration.certificate?.match(PEM_BLOCK) ?? [],
    identifierFormat: null,
    disableRequestedAuthnContext: true,
    wantAssertionsSigned: true,
    wantAuthnResponseSigned: false,
    acceptedClockSkewMs: 2 * MINUTE,
    validateInResponseTo: ValidateInResponseTo.always,
    generateUniqueId: () => requestId,
    cacheProvider: {
      saveAsync: async (_id, value) => ({ value, createdAt: Date.now() }),
      getAsync: lookUp,
      removeAsync: lookUp,
      consumeAsync: lookUp,
    },
  });
}

export const samlMetadata = (orgId: string, callbackUrl: string): string =>
  generateServiceProviderMetadata({
    issuer: entityIdOf(orgId),
    callbackUrl,
    identifierFormat: 'urn:oasis:names:tc:SAML:2.0:nameid-format:persistent',
    wantAssertionsSigned: true,
  });

export const saml: Protocol = {
  begin: (trip) => serviceFor(trip).getAuthorizeUrlAsync(trip.state, {}),

  async verify(trip, answer) {
    const { profile } = await serviceFor(trip).validatePostResponseAsync({
      SAMLResponse: answer.get('SAMLResponse') ?? '',
    });
    if (!profile?.nameID) throw refusal('sso_failed', 'The assertion names nobody.');
    // The library lets an assertion through that names no request, or another recipient.
    if (profile.inResponseTo !== trip.secretFor('request')) {
      throw refusal('sso_failed', 'The assertion does not answer this request.');
    }
    const subject = Assertion.safeParse(profile.getAssertion?.()).data?.Assertion.Subject[0];
    const recipients = subject?.SubjectConfirmation.map(
      (it) => it.SubjectConfirmationData[0].$.Recipient,
    );
    if (!recipients?.includes(trip.callbackUrl)) {
      throw refusal('sso_failed', `The assertion's recipient is not ${trip.callbackUrl}.`);
    }
    if (profile.nameIDFormat === TRANSIENT) {
      throw refusal(
        'sso_failed',
        'The NameID is transient. Send a persistent one, or the address.',
      );
    }
    const named = (...names: string[]): string | undefined =>
      firstText(...names.map((name) => profile[name]));
    return {
      subject: profile.nameID,
      email: named('email', `${CLAIMS}/emailaddress`, 'nameID') ?? null,
      first_name: named('firstName', 'givenName', `${CLAIMS}/givenname`, 'urn:oid:2.5.4.42') ?? '',
      second_name: named('lastName', 'sn', `${CLAIMS}/surname`, 'urn:oid:2.5.4.4') ?? '',
    };
  },
};
