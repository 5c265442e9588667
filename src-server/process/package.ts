import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';

const rootAbove = (folder: string): string =>
  existsSync(path.join(folder, 'package.json')) ? folder : rootAbove(path.dirname(folder));

const root = rootAbove(import.meta.dirname);
const manifest: unknown = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));

export const VERSION = z.object({ version: z.string() }).parse(manifest).version;
export const RENDERER_FOLDER = path.join(root, 'dist', 'renderer');
