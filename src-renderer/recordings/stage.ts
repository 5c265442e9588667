import { Replayer } from '@rrweb/replay';
import { STYLE_CARRIER } from './replay-events.ts';
import type { SafeEvent } from './scrub.ts';

/** A recording brings no style sheet of its own. It is drawn with the app's. */
function lendStyles(page: Document): void {
  if (!page.defaultView) return;
  const sheet = new page.defaultView.CSSStyleSheet();
  const rules = [...document.styleSheets].flatMap(({ cssRules }) => [...cssRules]);
  sheet.replaceSync(rules.map(({ cssText }) => cssText).join('\n'));
  page.adoptedStyleSheets = [sheet];
}

function applyCarriedStyles(page: Document): void {
  for (const element of page.querySelectorAll<HTMLElement>(`[${STYLE_CARRIER}]`)) {
    element.style.cssText = element.getAttribute(STYLE_CARRIER) ?? '';
    element.removeAttribute(STYLE_CARRIER);
  }
}

/** Sets up a replay, scaled to fit, in a frame whose sandbox runs no script. */
export function stageReplay(root: HTMLElement, events: SafeEvent[]): [Replayer, clear: () => void] {
  const replayer = new Replayer(
    events.map((event) => JSON.stringify(event)),
    {
      root,
      unpackFn: JSON.parse,
      skipInactive: true,
      mouseTail: false,
      triggerFocus: false,
      useVirtualDom: false,
      showWarning: false,
    },
  );
  const { iframe, wrapper } = replayer;
  Object.assign(iframe, { title: 'Replay', inert: true });

  const styling = new MutationObserver(
    () => iframe.contentDocument && applyCarriedStyles(iframe.contentDocument),
  );
  replayer.on('fullsnapshot-rebuilded', () => {
    const page = iframe.contentDocument;
    if (!page) return;
    if (page.adoptedStyleSheets.length === 0) lendStyles(page);
    applyCarriedStyles(page);
    styling.observe(page, { subtree: true, childList: true, attributeFilter: [STYLE_CARRIER] });
  });

  const sizing = new ResizeObserver(() => {
    const scale = Math.min(
      1,
      root.clientWidth / iframe.offsetWidth,
      root.clientHeight / iframe.offsetHeight,
    );
    wrapper.style.transform = `translate(-50%, -50%) scale(${scale})`;
  });
  sizing.observe(root);
  sizing.observe(iframe);

  function clear(): void {
    styling.disconnect();
    sizing.disconnect();
    replayer.destroy();
  }
  return [replayer, clear];
}
