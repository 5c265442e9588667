import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { SHARED_DATA } from '../../scripts/test-machine.ts';

const manifest = path.join(SHARED_DATA, 'MANIFEST.json');

/** Other people's real scanner files, read in place. There are none where that folder is absent. */
export const samplesOf = (...formats) =>
  (existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')) : [])
    .filter(({ format }) => formats.includes(format))
    .map((sample) => ({ ...sample, bytes: readFileSync(path.join(SHARED_DATA, sample.file)) }));
