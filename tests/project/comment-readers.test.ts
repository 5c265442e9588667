import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/programs.ts';

const READS =
  /(selectFrom|Join)\(\s*\[?'(comments|activities)\b|(?<!delete )(from|join) (comments|activities)\b/;

test('only one module reads comments and the activity log, so that none can forget the internal ones', () => {
  const readers = globSync('**/*.ts', { cwd: path.join(ROOT, 'src-server') }).filter((file) =>
    READS.test(readFileSync(path.join(ROOT, 'src-server', file), 'utf8')),
  );
  expect(readers.sort()).toEqual([
    'comments/reading.ts',
    // These choose what to delete or to upgrade, and show none of it.
    'imports/undo.ts',
    'operations/customer-data/deletion.ts',
    'operations/customer-data/retention.ts',
    'storage/migrations/0030-circumstances.ts',
  ]);
});
