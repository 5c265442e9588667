import { expect, test } from 'vitest';
import { checkHost } from '../../src-server/checks/host.ts';
import { DAY } from '../../src-shared/time/clock.ts';
import { certify, withDamagedDate } from '../support/certificates.ts';
import { soundZone } from '../support/name-server.ts';
import { startSite } from '../support/sites.ts';
import { forTest, issuesOf, probeOf } from './support.ts';

const HOST = 'acme.example';
const authority = certify('Root', { isAuthority: true });
const middle = certify('Intermediate', { isAuthority: true, issuer: authority });
const sound = certify(HOST, { issuer: authority, days: 90 });
const chained = certify(HOST, { issuer: middle });
const LAX = { ciphers: 'DEFAULT:@SECLEVEL=0' };

async function check(tls, { days = 0, depth = 'active' } = {}) {
  const site = await forTest(startSite(undefined, tls));
  const probe = await probeOf(soundZone(HOST), { authority, now: Date.now() + days * DAY });
  const survey = await checkHost(probe, { host: HOST, ports: [site.port], depth });
  return { survey, site };
}

test.for([
  ['nothing wrong', sound, 0, []],
  ['its whole chain', { ...chained, cert: chained.cert + middle.cert }, 0, []],
  ['an expired certificate', sound, 91, ['certificate-expired']],
  ['a week to run', sound, 83, ['certificate-expiring']],
  ['a certificate from tomorrow', sound, -1, ['certificate-not-yet-valid']],
  ['another name', certify('other.example', { issuer: authority }), 0, ['certificate-wrong-name']],
  ['a self-signed certificate', certify(HOST), 0, ['certificate-self-signed']],
  [
    'a certificate for thousands of years',
    certify(HOST, { days: 2_900_000 }),
    0,
    ['certificate-self-signed'],
  ],
  ['no intermediate', chained, 0, ['certificate-chain-broken']],
  [
    'a key of 1,024 bits',
    { ...certify(HOST, { issuer: authority, key: 'rsa:1024' }), ...LAX },
    0,
    ['certificate-weak-key'],
  ],
  ['TLS 1.0', { ...sound, ...LAX, minVersion: 'TLSv1' }, 0, ['tls-old-protocol']],
  [
    'nothing newer than TLS 1.0',
    { ...sound, ...LAX, minVersion: 'TLSv1', maxVersion: 'TLSv1' },
    0,
    ['tls-old-protocol'],
  ],
])('a server with %s', async ([, tls, days, expected]) => {
  const { survey } = await check(tls, { days });
  expect([issuesOf(survey, 'ssl'), survey.gaps]).toEqual([expected, []]);
});

test('a well-configured server has only its open port to report, as no threat', async () => {
  const { survey, site } = await check(sound);
  expect(survey.findings).toMatchObject([
    { issue: `open-port-tcp-${site.port}`, magnitude: 'non-threat' },
  ]);
  expect(survey.services).toEqual([
    { port: site.port, url: `https://${HOST}:${site.port}/`, title: 'Acme' },
  ]);
});

test('a certificate whose dates are none is a gap, and the site is still checked', async () => {
  const { survey } = await check({ ...sound, cert: withDamagedDate(sound.cert) });
  expect(survey.gaps).toEqual([expect.stringMatching(/^The certificate .* could not be read/)]);
  const examined = survey.examined.map(({ issue }) => issue);
  expect(examined).toContain('csp-missing');
  expect(examined).not.toContain('certificate-expired');
});

test('a passive check makes one page visit, and offers no old protocol', async () => {
  const old = { ...certify(HOST), ...LAX, minVersion: 'TLSv1' };
  const { survey, site } = await check(old, { depth: 'passive' });
  expect(site.requests).toEqual(['GET /']);
  expect(issuesOf(survey)).toEqual(['certificate-self-signed']);
  expect(survey.examined.map(({ issue }) => issue)).not.toContain('tls-old-protocol');
});
