import { expect, test, vi } from 'vitest';
import { menuTemplate } from '../../src-main/windows/menu-template.ts';
import { COMMAND_LIST } from '../../src-shared/commands/registry.ts';

const TEAM = { name: 'R&D', url: 'https://picket.example' };
const everyItem = (items) => items.flatMap((item) => [item, ...everyItem(item.submenu ?? [])]);

function menusOn(platform) {
  const actions = { run: vi.fn(), chooseServer: vi.fn(), quit: vi.fn() };
  const offered = { goToIncidents: 'Go to Q&A' };
  const bar = menuTemplate({ platform, offered, profiles: [TEAM], teamUrl: TEAM.url }, actions);
  const items = everyItem(bar);
  return {
    actions,
    bar,
    items,
    item: (id) => items.find((it) => it.id === id),
    menuOf: (wanted) =>
      bar.find(({ submenu }) => submenu?.some(({ id, role }) => (id ?? role) === wanted)).label,
  };
}

test.each(['darwin', 'win32', 'linux'])(
  'on %s each command is there once, and does its job',
  (platform) => {
    const { actions, items, item } = menusOn(platform);
    for (const { id, browserOnly } of COMMAND_LIST)
      expect(
        items.filter((it) => it.id === id),
        id,
      ).toHaveLength(browserOnly ? 0 : 1);
    expect(items.filter((it) => it.enabled)).toMatchObject([
      { id: 'goToIncidents', label: 'Go to Q&&A' },
    ]);
    expect(items.filter((it) => it.checked)).toMatchObject([{ label: 'R&&D' }]);
    // A plain key belongs to whoever is typing.
    const keys = items.flatMap((it) => it.accelerator ?? []);
    expect(keys.filter((it) => !/^(CmdOrCtrl|alt)\+/.test(it))).toEqual([]);
    expect(new Set(keys).size).toBe(keys.length);
    expect(
      items.map(({ role }) => role).filter((role) => role === 'quit' || role === 'appMenu'),
    ).toEqual([]);

    for (const id of ['goToIncidents', 'server local', 'quit']) item(id).click();
    expect([actions.run, actions.chooseServer, actions.quit].map(({ mock }) => mock.calls)).toEqual(
      [[['goToIncidents']], [[null]], [[]]],
    );
  },
);

test('each platform has things where its users look for them', () => {
  const [mac, windows, linux] = ['darwin', 'win32', 'linux'].map(menusOn);
  const titles = ({ bar }) => bar.map(({ label, role }) => label ?? role).join(' ');
  const places = ({ menuOf }) => ['about', 'goToSettings', 'quit'].map(menuOf);
  expect(titles(mac)).toBe('Picket File Edit View Go Triage windowMenu Help');
  expect(places(mac)).toEqual(['Picket', 'Picket', 'Picket']);
  for (const other of [windows, linux]) {
    expect(titles(other)).toBe('&File &Edit &View &Go &Triage &Help');
    expect(places(other)).toEqual(['&Help', '&File', '&File']);
  }
  expect(
    [mac, windows, linux].map(({ item }) => [item('quit').label, item('quit').accelerator]),
  ).toEqual([
    ['Quit Picket', 'CmdOrCtrl+Q'],
    ['E&xit', undefined],
    ['Quit Picket', 'CmdOrCtrl+Q'],
  ]);
});
