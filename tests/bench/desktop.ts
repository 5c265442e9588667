/** The desktop app with its own server: how soon it is usable, and how much it holds. */
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openDesktop } from '../app/desktop.ts';
import { navigation, signIn } from '../app/journey.ts';
import { scratchFolder } from '../support/programs.ts';
import { percentile } from './timing.ts';

const STARTS = 5;
const WINDOWS = 20;
const SETTLING = 20_000;

/** The same Electron, with an app that only opens an empty window. */
function blankElectron(folder) {
  const program = process.env.PICKET_TEST_ELECTRON;
  const filter = (file) => !file.endsWith(path.join('resources', 'app'));
  fs.cpSync(path.dirname(program), folder, { recursive: true, filter });
  const app = path.join(folder, 'resources', 'app');
  fs.mkdirSync(app, { recursive: true });
  fs.writeFileSync(`${app}/package.json`, '{"name": "blank"}');
  fs.writeFileSync(
    `${app}/index.js`,
    `const { app, BrowserWindow } = require('electron');
     app.whenReady().then(() => new BrowserWindow().loadURL('data:text/html,<p>Blank'));`,
  );
  return path.join(folder, path.basename(program));
}

/** The proportional set size of a process and all below it, in kilobytes. */
function heldBy(pid) {
  const read = (file) => fs.readFileSync(file, 'utf8');
  const children = fs
    .globSync(`/proc/${pid}/task/*/children`)
    .flatMap((it) => read(it).match(/\d+/g) ?? []);
  const own = Number(/^Pss:\s*(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0);
  return children.reduce((sum, child) => sum + heldBy(child), own);
}

/** Waits for the end of the first frame that has it. A locator soon looks only twice a second. */
async function shown(page, selector) {
  await page.waitForFunction((it) => document.querySelector(it)?.textContent, selector);
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
}

const firstRow = (page) => shown(page, '[aria-label="List of incidents"] .grid-cell');

export async function measureDesktop(data) {
  const [desktop, folder] = [await openDesktop(true), scratchFolder()];
  const env = { PICKET_DATA: data };
  try {
    const first = await desktop.launch(env);
    await signIn(first.page);
    await navigation(first.page)
      .getByRole('link', { name: /^Incidents/ })
      .click();
    await firstRow(first.page);
    await first.quit();

    const [blank, times] = [blankElectron(folder), { blank: [], picket: [] }];
    async function time(name, options, isReady) {
      const began = performance.now();
      const { page, quit } = await desktop.launch(env, options);
      await isReady(page);
      times[name].push(performance.now() - began);
      await quit();
    }
    for (let run = 0; run < STARTS; run += 1) {
      await time('blank', { program: blank }, (page) => shown(page, 'p'));
      await time('picket', {}, firstRow);
    }

    const { app, page, child, inMain } = await desktop.launch(env);
    await firstRow(page);
    async function settled() {
      await sleep(SETTLING);
      return Math.round(heldBy(child.pid) / 1024);
    }
    async function openAndClose() {
      for (let run = 0; run < WINDOWS; run += 1) {
        const opened = app.waitForEvent('window');
        await page.evaluate(() => window.picket.invoke('openWindow', { route: '/incidents' }));
        await firstRow(await opened);
        await (await opened).close();
      }
      // Garbage that is only waiting for its collection is not growth.
      await (await page.context().newCDPSession(page)).send('HeapProfiler.collectGarbage');
      await inMain(() => {
        const session = new (process.mainModule.require('node:inspector').Session)();
        session.connect();
        session.post('HeapProfiler.collectGarbage', () => setImmediate(() => session.disconnect()));
      });
      return settled();
    }
    const idle_mb = await settled();
    return {
      start_ms: percentile(times.picket, 0.5),
      blank_ms: percentile(times.blank, 0.5),
      idle_mb,
      after_windows_mb: [await openAndClose(), await openAndClose()],
    };
  } finally {
    await desktop.close();
    fs.rmSync(folder, { recursive: true });
  }
}
