import { expect, test } from 'vitest';
import { parseQuery } from '../../src-shared/query/parse.ts';
import { indicatorsIn } from '../../src-shared/related/indicator.ts';

test.for([
  ['inc-042', ['id:42']],
  ['cve-2024-3094.', ['cve:CVE-2024-3094']],
  ['198[.]51[.]100[.]7', ['ip:198.51.100.7']],
  ['198.51.100(.)7:8443', ['ip:198.51.100.7']],
  ['198.51.100.0/24', ['ip:198.51.100.0/24']],
  ['2001:DB8::1', ['ip:2001:db8::1']],
  ['"Login[dot]Acme[.]example"', ['host:login.acme.example']],
  ['bücher.example', ['host:xn--bcher-kva.example']],
  ['hxxps[://]evil[.]test/', ['host:evil.test']],
  ['hxxp://evil[.]test:81/a*b?c="d', ['"evil.test:81/a\\*b?c=\\"d"', 'host:evil.test']],
  ['Pay[at]acme[.]example', ['"pay@acme.example"']],
  ['AB'.repeat(16), ['ab'.repeat(16)]],
  ['1.2.3', []],
  ['999.1.1.1', []],
  ['status:open', []],
  ['go to events', []],
])('%s is found by %j', ([typed, queries]) => {
  expect(indicatorsIn(typed).map(({ query }) => query)).toEqual(queries);
  for (const query of queries) expect(() => parseQuery(query, 'incidents')).not.toThrow();
});
