/** The server as a few files. Read one by one, its 1,500 modules took a second of each start. */
import { builtinModules } from 'node:module';
import type { InlineConfig } from 'vite';
import manifest from '../package.json' with { type: 'json' };

/** The command, and the modules that are started as a thread or a process beside their caller. */
const ENTRIES = [
  'cli/main',
  'process/job-thread',
  'storage/sqlite-thread',
  'nexus/experiment-thread',
  'operations/backups/daily-process',
];

/** What every start loads. The other libraries are loaded on use, from `node_modules`. */
const BUNDLED = /^(@fastify\/|fastify|(commander|ky|kysely|luxon|pino|tldts|uuid|zod)$)/;

const others = Object.keys(manifest.dependencies).filter((name) => !BUNDLED.test(name));

/** The handlers that a window calls before its first list is drawn, and their calls. */
const FIRST_PAGE = new RegExp(
  '/src-(server|shared)/(http/authorise|incidents/lists|' +
    '(access|changes|filters|notifications|organisations|session|shell|workspace)/(calls|handlers))\\.ts$',
);

/** Each file takes as long to find as 30 KB take to read. A group also gets all that it imports. */
const GROUPS = [
  {
    name: 'statements',
    test: /[\\/](sqlite-connection|heap|contract[\\/]errors)\.ts$/,
  },
  { name: 'world', test: /src-server[\\/]process[\\/]open-world\.ts$/ },
  { name: 'first-page', test: (id: string) => FIRST_PAGE.test(id.replaceAll('\\', '/')) },
];

export const SERVER: InlineConfig = {
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/server',
    target: 'node24',
    rolldownOptions: {
      input: ENTRIES.map((entry) => `src-server/${entry}.ts`),
      external: [/^node:/, ...builtinModules, ...others.map((name) => new RegExp(`^${name}(/|$)`))],
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        codeSplitting: { groups: GROUPS },
        // V8 keeps all source in memory. Names stay, for the sake of stack traces.
        comments: false,
      },
    },
  },
};
