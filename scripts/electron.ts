import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

const PACKAGE = path.resolve('node_modules', 'electron');

function installed(): string | null {
  const pointer = path.join(PACKAGE, 'path.txt');
  const program = existsSync(pointer) && path.join(PACKAGE, 'dist', readFileSync(pointer, 'utf8'));
  return program && existsSync(program) ? program : null;
}

/** Electron's own build, downloaded if need be. Null where the download cannot be reached. */
export function officialElectron(): string | null {
  if (installed()) return installed();
  console.error('Downloading Electron…');
  spawnSync(process.execPath, [path.join(PACKAGE, 'install.js')], {
    stdio: 'ignore',
    timeout: 600_000,
  });
  return installed();
}
