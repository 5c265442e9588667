/** Builds, and runs the benchmark with the programs that the tests use. */
import { build } from '../build.ts';
import { run } from '../programs.ts';
import { prepareTestMachine } from '../test-machine.ts';

const { env } = prepareTestMachine();
await build();
process.exitCode = await run(
  process.execPath,
  ['tests/bench/main.ts', ...process.argv.slice(3)],
  env,
);
