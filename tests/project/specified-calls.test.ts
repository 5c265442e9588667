import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { SHARED_DATA } from '../../scripts/test-machine.ts';
import { loadAllCalls } from '../../src-shared/contract/calls.ts';

const SPECIFIED = path.join(SHARED_DATA, '..', 'spec', 'calls.tsv');
const WHOLE_AREAS = new Set([
  'session',
  'organisations',
  'members',
  'users',
  'incidents',
  'takedowns',
  'purchases',
  'rules',
  'reports',
  'vendors',
]);

test.runIf(existsSync(SPECIFIED))(
  "the specification's calls keep their methods and paths",
  async () => {
    const ours = new Set(
      Object.values(await loadAllCalls()).map((call) => `${call.method} ${call.path}`),
    );
    const specified = readFileSync(SPECIFIED, 'utf8')
      .split('\n')
      .map((line) => line.trim().split('\t'))
      .filter(([, , area]) => WHOLE_AREAS.has(area))
      .map(([method, route]) => `${method} ${route}`);
    expect(specified.length).toBeGreaterThan(0);
    expect(specified.filter((call) => !ours.has(call))).toEqual([]);
  },
);
