import { expect, test } from 'vitest';
import { parseAppLink, printAppLink } from '../../src-shared/host/links.ts';

test.each([
  { server: null, route: '/incidents' },
  { server: null, route: '/tag-inventory' },
  { server: null, route: '/impacted' },
  { server: 'https://soc.example:8443', route: '/filters/a-1?org=b-2' },
  {
    server: 'https://soc.example',
    route: '/incidents?org=b&q=host%3A*.b%C3%BCcher.example+tag%3A%22a%26b%22',
  },
])('a link gives back its server and its route: $route', (link) => {
  expect(parseAppLink(printAppLink(link))).toEqual(link);
});

test.each([
  'picket://open/incidents',
  'picket://other/incidents?server=local',
  'https://open/incidents?server=local',
  'picket://open//elsewhere.test/?server=local',
  'picket://open/incidents/../settings?server=local',
  'picket://open/incidents/%2e%2e/settings?server=local',
  'picket://open/login?server=local&redirectTo=/x',
  'picket://open/settings/desktop?server=local',
  'picket://open/incidents?server=local#setup=secret',
  'picket://open/incidents?server=local&a" --inspect "',
  'picket://open/incidents?server=local\n',
  'picket://open/incidents?server=local&server=https://soc.example',
  'picket://open/incidents?server=http://soc.example',
  'picket://open/incidents?server=https://soc.example@elsewhere.test',
  `picket://open/incidents?server=local&q=${'a'.repeat(20_000)}`,
])('a link that is not just a page is refused: %.70s', (link) => {
  expect(() => parseAppLink(link)).toThrow(expect.objectContaining({ status: 400 }));
});
