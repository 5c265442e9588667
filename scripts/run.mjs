/** Runs one of `tasks/`, on Node 24 and with the dependencies installed, from a bare clone on. */
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isNodeRecent, npm, rerunOnRecentNode } from './node-runtime.mjs';

const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));

/**
 * @param {string} file
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(file) {
  const full = path.join(root, file);
  return fs.existsSync(full) ? JSON.parse(fs.readFileSync(full, 'utf8')).packages : {};
}

/** @returns {boolean} Whether npm's own record of what it installed agrees with the lock file. */
function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([name, { version, optional }]) =>
      name === '' || optional || installed[name]?.version === version,
  );
}

if (isNodeRecent()) {
  process.chdir(root);
  // Every native module here ships its binaries, so no package's install script needs to run.
  if (!isInstalled() && !npm(['ci', '--ignore-scripts', '--include=dev'], root)) process.exit(1);
  process.once('disconnect', () => process.emit('SIGTERM') || process.exit(1));
  process.channel?.unref();
  await import(`./tasks/${process.argv[2]}.ts`);
} else {
  rerunOnRecentNode();
}
