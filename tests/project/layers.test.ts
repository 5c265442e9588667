import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratchFolder, start } from '../support/programs.ts';

const FOLDERS = ['src-shared', 'src-server', 'src-main', 'src-preload', 'src-renderer'];

test('the linter lets a folder import the contract, and no other folder', async () => {
  const scratch = scratchFolder();
  fs.copyFileSync(path.join(ROOT, '.oxlintrc.json'), path.join(scratch, '.oxlintrc.json'));
  const pairs = FOLDERS.flatMap((from) =>
    FOLDERS.filter((to) => to !== from).map((to) => [from, to]),
  );
  for (const [from, to] of pairs) {
    fs.mkdirSync(path.join(scratch, from, 'noun'), { recursive: true });
    fs.writeFileSync(
      path.join(scratch, from, 'noun', `${to}.ts`),
      `export { value } from '../../${to}/noun/file.ts';\n`,
    );
  }
  const oxlint = path.join(ROOT, 'node_modules', 'oxlint', 'bin', 'oxlint');
  const { stdout } = await start(process.execPath, [oxlint, '-f', 'unix'], {}, { cwd: scratch })
    .ended;
  fs.rmSync(scratch, { recursive: true });
  expect(pairs.filter(([from, to]) => !stdout.includes(`${from}/noun/${to}.ts:`))).toEqual([
    ['src-server', 'src-shared'],
    ['src-main', 'src-shared'],
    ['src-renderer', 'src-shared'],
  ]);
});
