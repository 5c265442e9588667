/** The built desktop app in Electron, connected to the benchmark's server. */
import { setTimeout as sleep } from 'node:timers/promises';
import { openDesktop } from '../app/desktop.ts';
import { button, list, navigation, signIn } from '../app/journey.ts';
import { summary } from './timing.ts';

const KEY_PRESSES = 120;
const EDITS = 40;

/**
 * Runs in a window. Notes the time of each key, and the end of the first frame that shows each
 * new text of the open incident's part. The two windows share the machine's clock.
 */
function watch(selector) {
  const now = () => performance.timeOrigin + performance.now();
  const read = () =>
    document.querySelector('article .skeleton')
      ? ''
      : document.querySelector(selector)?.textContent;
  const state = (window.bench = { keyAt: 0, paintedAt: 0, text: read(), isWatching: true });
  addEventListener(
    'keydown',
    ({ timeStamp }) => (state.keyAt = performance.timeOrigin + timeStamp),
    true,
  );
  const observer = new MutationObserver(() => {
    if (window.bench !== state) return observer.disconnect();
    const text = read();
    if (!text || text === state.text) return undefined;
    state.text = text;
    // A task that is posted from a frame's callback runs once that frame has been painted.
    return requestAnimationFrame(() => setTimeout(() => (state.paintedAt = now())));
  });
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
}

async function fromKeyToPaint(keyed, key, painted) {
  await keyed.keyboard.press(key);
  // Looking sooner would take processor time from what is being measured.
  await sleep(300);
  const keyAt = await keyed.evaluate(() => window.bench.keyAt);
  await painted.waitForFunction((since) => window.bench.paintedAt > since, keyAt);
  return (await painted.evaluate(() => window.bench.paintedAt)) - keyAt;
}

export async function measureWindows({ server }) {
  const desktop = await openDesktop(true);
  try {
    const { app, page } = await desktop.launch();
    await button(page, /Connect to a team server/).click();
    await page.getByLabel('Address').fill(server.url);
    await button(page, 'Connect').click();
    await signIn(page);
    await navigation(page)
      .getByRole('link', { name: /^Incidents/ })
      .click();
    await list(page).locator('.grid-cell').first().waitFor();
    await page.keyboard.press('j');
    await page.keyboard.press('Enter');
    await page.getByRole('article').waitFor();

    await page.evaluate(watch, 'article .pane-bar strong');
    const steps = [];
    for (let run = 0; run < KEY_PRESSES + 5; run += 1)
      steps.push(await fromKeyToPaint(page, 'j', page));

    const [other] = await Promise.all([
      app.waitForEvent('window'),
      page.keyboard.press('Shift+Enter'),
    ]);
    const priority = 'article header .picker:has(.priority)';
    await other.locator(priority).waitFor();
    await Promise.all([page, other].map((each) => each.evaluate(watch, priority)));
    const edits = [];
    for (let run = 0; run < EDITS + 3; run += 1) {
      const isFirst = (await other.locator(priority).textContent()).includes('P1');
      await page.keyboard.type(isFirst ? 'pP2' : 'pP1');
      await sleep(200);
      edits.push(await fromKeyToPaint(page, 'Enter', other));
    }
    return { next_incident: summary(steps.slice(5)), other_window: summary(edits.slice(3)) };
  } finally {
    await desktop.close();
  }
}
