/** Opens the desktop app or, where it cannot run, serves the same app to a browser. */
import { fileURLToPath } from 'node:url';
import { build } from '../build.ts';
import { officialElectron } from '../electron.ts';
import { run } from '../programs.ts';

const START_UP_TIME = 10_000;
const { DISPLAY, WAYLAND_DISPLAY } = process.env;
const extra = process.argv.slice(3);

async function serveInstead(reason: string): Promise<void> {
  console.error(`${reason}, so Picket will run in your browser. Ctrl+C stops it.`);
  await build();
  const port = extra.some((word) => word.startsWith('--port')) ? [] : ['--port', '0'];
  const launcher = new URL('../picket.mjs', import.meta.url);
  // The launcher may start itself afresh from these words.
  process.argv.splice(1, Infinity, fileURLToPath(launcher), 'serve', ...port, ...extra);
  await import(launcher.href);
}

async function openDesktop(electron: string): Promise<void> {
  await build();
  // Chromium refuses to start as root with its sandbox on.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const started = Date.now();
  const env = { PICKET_NODE: process.execPath, ELECTRON_RUN_AS_NODE: undefined };
  process.exitCode = await run(electron, ['.', ...flags, ...extra], env);
  if (process.exitCode === 0 || Date.now() - started > START_UP_TIME) return;
  process.exitCode = 0;
  await serveInstead('Electron could not start on this system');
}

if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) {
  await serveInstead('There is no display');
} else {
  const electron = officialElectron();
  await (electron ? openDesktop(electron) : serveInstead('Electron could not be downloaded'));
}
