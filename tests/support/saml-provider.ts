/** Writes and signs what a SAML identity provider would answer. */
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { inflateRawSync } from 'node:zlib';
import { SignedXml } from 'xml-crypto';

const ISSUER = 'urn:test:idp';
const SAML = 'urn:oasis:names:tc:SAML:2.0';
const EXCLUSIVE = 'http://www.w3.org/2001/10/xml-exc-c14n#';

export function newSamlProvider() {
  const words = 'req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=idp.test -days 2'.split(' ');
  const pem = execFileSync('openssl', words, { encoding: 'utf8', stdio: 'pipe' });
  const [privateKey, certificate] = pem.match(/-----BEGIN[^]+?-----END [A-Z ]+-----/g);

  function sign(assertion) {
    const signer = new SignedXml({
      privateKey,
      canonicalizationAlgorithm: EXCLUSIVE,
      signatureAlgorithm: 'http://www.w3.org/2001/04/xmldsig-more#rsa-sha256',
    });
    signer.addReference({
      xpath: '/*',
      transforms: ['http://www.w3.org/2000/09/xmldsig#enveloped-signature', EXCLUSIVE],
      digestAlgorithm: 'http://www.w3.org/2001/04/xmlenc#sha256',
    });
    signer.computeSignature(assertion, {
      location: { reference: "/*/*[local-name()='Issuer']", action: 'after' },
    });
    return signer.getSignedXml();
  }

  /** The form that a browser would post. `before` and `after` alter the assertion around its signing. */
  function answer(url, { sub, email = '' }, { before = (xml) => xml, after = (xml) => xml } = {}) {
    const query = new URL(url).searchParams;
    const request = inflateRawSync(Buffer.from(query.get('SAMLRequest'), 'base64')).toString();
    const [, id] = / ID="([^"]+)"/.exec(request);
    const [, consumer] = /AssertionConsumerServiceURL="([^"]+)"/.exec(request);
    const [, audience] = /<saml:Issuer[^>]*>([^<]+)/.exec(request);
    const now = new Date().toISOString();
    const until = new Date(Date.now() + 300_000).toISOString();
    const assertion = `<Assertion xmlns="${SAML}:assertion" ID="_${randomUUID()}" Version="2.0" IssueInstant="${now}">
      <Issuer>${ISSUER}</Issuer>
      <Subject>
        <NameID Format="${SAML}:nameid-format:persistent">${sub}</NameID>
        <SubjectConfirmation Method="${SAML}:cm:bearer">
          <SubjectConfirmationData InResponseTo="${id}" Recipient="${consumer}" NotOnOrAfter="${until}"/>
        </SubjectConfirmation>
      </Subject>
      <Conditions NotOnOrAfter="${until}">
        <AudienceRestriction><Audience>${audience}</Audience></AudienceRestriction>
      </Conditions>
      <AttributeStatement>
        <Attribute Name="email"><AttributeValue>${email}</AttributeValue></Attribute>
        <Attribute Name="firstName"><AttributeValue>Night</AttributeValue></Attribute>
      </AttributeStatement>
    </Assertion>`;
    const response = `<p:Response xmlns:p="${SAML}:protocol" ID="_${randomUUID()}" Version="2.0" IssueInstant="${now}" InResponseTo="${id}" Destination="${consumer}">
      <p:Status><p:StatusCode Value="${SAML}:status:Success"/></p:Status>
      ${after(sign(before(assertion)))}
    </p:Response>`;
    const form = {
      SAMLResponse: Buffer.from(response).toString('base64'),
      RelayState: query.get('RelayState'),
    };
    return { consumer, form };
  }

  const settings = {
    protocol: 'saml',
    name: 'other',
    issuer: ISSUER,
    sign_in_url: 'https://idp.test/sso',
    certificate,
  };
  return { settings, answer };
}

export const postAnswer = ({ consumer, form }) =>
  fetch(consumer, {
    method: 'POST',
    redirect: 'manual',
    headers: { origin: 'https://idp.test' },
    body: new URLSearchParams(form),
  });

export const codeIn = (response) => /code=([\w-]+)$/.exec(response.headers.get('location'))[1];
