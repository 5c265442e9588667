import { expect, test } from 'vitest';
import { eventsToReplay } from '../../src-renderer/recordings/replay-events.ts';
import { scrub } from '../../src-renderer/recordings/scrub.ts';

const element = (tagName, attributes = {}, ...childNodes) => ({
  type: 2,
  id: 2,
  tagName,
  attributes,
  childNodes,
});
const text = (textContent) => ({ type: 3, id: 3, textContent });
const snapshot = (node) => ({
  type: 2,
  timestamp: 1,
  data: { node, initialOffset: { top: 0, left: 0 } },
});
const change = (data) => ({ type: 3, timestamp: 2, data });
const mutation = (parts) =>
  change({ source: 0, adds: [], removes: [], texts: [], attributes: [], ...parts });

test('no address, token, typed text or attribute with words is kept', () => {
  const events = [
    {
      type: 4,
      timestamp: 0,
      data: { href: 'https://picket.example/?q=secret', width: 10, height: 10 },
    },
    snapshot(
      element(
        'a',
        {
          href: '/secret',
          title: 'secret',
          'aria-label': 'secret',
          'data-x': 'secret',
          value: 'secret',
          class: 'kept',
        },
        text('Open https://a.example/secret or use pkt_secret now'),
      ),
    ),
    change({ source: 5, id: 2, text: 'secret', isChecked: false }),
    mutation({
      texts: [{ id: 3, value: 'otpauth://totp/secret' }],
      attributes: [{ id: 2, attributes: { value: 'secret', src: 'secret' } }],
    }),
  ].map(scrub);
  expect(events).not.toContain(undefined);
  expect(JSON.stringify(events)).not.toContain('secret');
  expect(events[1].data.node).toMatchObject({
    attributes: { class: 'kept' },
    childNodes: [{ textContent: 'Open •••••• or use •••••• now' }],
  });
  expect(events.map(scrub)).toEqual(events);
});

test('nothing that could run or load is replayed', () => {
  for (const tag of [
    'script',
    'style',
    'link',
    'img',
    'iframe',
    'object',
    'meta',
    'base',
    'use',
    'image',
    'SCRIPT',
  ]) {
    const node = element(
      tag,
      { src: '/x', href: '/x', onload: 'x()', srcdoc: 'x', _cssText: 'x', rr_dataURL: 'x' },
      text('x()'),
    );
    expect(scrub(snapshot(node)).data.node).toEqual({ ...element('div'), isSVG: false });
  }
  for (const value of [
    'url(/x)',
    'URL(x)',
    'u\\72l(x)',
    'image-set("x" 1x)',
    'calc(url(x))',
    'var(--a,url(x))',
  ]) {
    expect(
      scrub(snapshot(element('div', { style: `top: calc(1px + 2%); background: ${value}` }))).data
        .node.attributes,
    ).toEqual({ style: 'top:calc(1px + 2%)' });
    expect(
      scrub(mutation({ attributes: [{ id: 2, attributes: { style: { background: value } } }] }))
        .data.attributes[0].attributes,
    ).toEqual({ style: {} });
  }
  // Media, style sheets, canvases and fonts.
  for (const source of [7, 8, 9, 10, 13, 15, 16])
    expect(scrub(change({ source, id: 2 }))).toBeUndefined();
});

test("a change to one style is replayed as all of the element's styles", () => {
  const restyle = (style) => mutation({ attributes: [{ id: 2, attributes: { style } }] });
  const recorded = [
    snapshot(element('div', { style: 'top: 1px; left: 2px;' })),
    restyle({ top: false, width: '3px' }),
    null,
    restyle(null),
  ];
  const [first, ...later] = eventsToReplay([{ events: JSON.stringify(recorded) }]);
  expect(
    [first.data.node, ...later.map(({ data }) => data.attributes[0])].map((it) => it.attributes),
  ).toEqual(
    ['top:1px;left:2px', 'left:2px;width:3px', ''].map((style) => ({ 'data-style': style })),
  );
});
