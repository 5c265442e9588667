import { execFile } from 'node:child_process';
import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { app } from 'electron';
import { LINK_SCHEME } from '../../src-shared/host/links.ts';
import { execWord } from '../monitoring/login-items.ts';
import { launchWith } from '../monitoring/login.ts';

const ENTRY = 'picket-links.desktop';

/** Tells the system to send links here. After `--`, nothing in a link can pass for a switch. */
export async function registerLinkScheme(): Promise<void> {
  const launch = launchWith([]);
  const args = [...launch.args, '--'];
  if (process.platform !== 'linux')
    return void app.setAsDefaultProtocolClient(LINK_SCHEME, launch.path, args);

  // Electron can name only a desktop entry that a package has installed.
  const data = process.env.XDG_DATA_HOME || path.join(os.homedir(), '.local', 'share');
  const type = `x-scheme-handler/${LINK_SCHEME}`;
  const entry = [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Picket',
    `Exec=${[launch.path, ...args].map(execWord).join(' ')} %u`,
    `MimeType=${type};`,
    'NoDisplay=true',
  ];
  const [file, text] = [path.join(data, 'applications', ENTRY), `${entry.join('\n')}\n`];
  if ((await readFile(file, 'utf8').catch(() => null)) === text) return;
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, text);
  try {
    await promisify(execFile)('xdg-mime', ['default', ENTRY, type], { timeout: 5000 });
  } catch (error) {
    // The entry stays for desktops that find it by themselves, and the next start tries again.
    await appendFile(file, '# Not the default yet\n');
    throw error;
  }
}
