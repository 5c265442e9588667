import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { builtinModules } from 'node:module';
import path from 'node:path';
import type { InlineConfig, Plugin } from 'vite';
import manifest from '../package.json' with { type: 'json' };
import { SERVER } from './build-server.ts';

const STAMP = path.join('dist', 'built-from');
const INPUTS = [
  'src-*/**/*',
  'assets/**/*',
  'docs/*.md',
  'scripts/build*.ts',
  'package*.json',
  'tsconfig*.json',
];

/** The oldest Electron that the tests run on has these. */
const OLDEST_CHROMIUM = 'chrome114';
const OLDEST_NODE = 'node18';

function hashOfInputs(): string {
  const hash = createHash('sha256');
  for (const file of fs.globSync(INPUTS).sort()) {
    if (fs.statSync(file).isFile()) hash.update(file).update(fs.readFileSync(file));
  }
  return hash.digest('hex');
}

/** rrweb parses an old style by setting the attribute, which the content policy refuses and logs. */
const recorderWithinPolicy: Plugin = {
  name: 'recorder-within-policy',
  transform: {
    filter: { id: /@rrweb[\\/]record[\\/]/ },
    handler: (code) =>
      code.replace('old.setAttribute("style", m.oldValue)', 'old.style.cssText = m.oldValue'),
  },
};

/** Working the outlines out takes every schema, which is what they are there to spare a start. */
const storedOutlines: Plugin = {
  name: 'stored-outlines',
  load: {
    filter: { id: /src-shared[\\/]contract[\\/]outlines\.ts$/ },
    async handler() {
      const { OUTLINES } = await import('../src-shared/contract/outlines.ts');
      return `export const OUTLINES = JSON.parse(${JSON.stringify(JSON.stringify(OUTLINES))});`;
    },
  },
};

/** electron-store loads a schema compiler, half of main's first file, which it is given no schema for. */
const withoutAjv: Plugin = {
  name: 'without-ajv',
  load: {
    filter: { id: /node_modules[\\/]ajv(-formats[\\/]dist[\\/]index|[\\/]dist[\\/]2020)\.js$/ },
    handler: () => 'module.exports = {};',
  },
};

/** CommonJS with everything bundled in: a sandboxed preload can load nothing else. */
const electronPart = (name: 'main' | 'preload'): InlineConfig => ({
  plugins: [withoutAjv],
  ssr: { noExternal: true },
  build: {
    ssr: `src-${name}/${name}.ts`,
    outDir: `dist/${name}`,
    target: OLDEST_NODE,
    rolldownOptions: {
      external: ['electron', 'keytar', /^node:/, ...builtinModules],
      output: {
        format: 'cjs',
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name]-[hash].cjs',
        dynamicImportInCjs: false,
      },
    },
  },
});

/** The PDF fonts' packages have nine weights in two formats. The server needs one of each. */
function copyFonts(): void {
  const cwd = path.join('node_modules', '@fontsource');
  const wanted = ['noto-sans-*/{LICENSE,unicode.json}', 'noto-sans-*/files/*-400-normal.woff'];
  const exclude = ['**/*-{chinese-simplified,japanese,korean}-*'];
  for (const file of fs.globSync(wanted, { cwd, exclude }))
    fs.cpSync(path.join(cwd, file), path.join('dist', 'server', 'fonts', file));
}

/** Builds whatever `dist` holds, unless it was built from exactly these files. */
export async function build(): Promise<void> {
  const hash = hashOfInputs();
  if (fs.existsSync(STAMP) && fs.readFileSync(STAMP, 'utf8') === hash) return;
  console.error('Building Picket…');
  fs.rmSync('dist', { recursive: true, force: true });

  const { build: bundle } = await import('vite');
  const { default: react } = await import('@vitejs/plugin-react');
  const renderer: InlineConfig = {
    root: 'src-renderer',
    plugins: [react(), recorderWithinPolicy],
    worker: { plugins: () => [storedOutlines] },
    define: { PICKET_VERSION: JSON.stringify(manifest.version) },
    build: {
      outDir: '../dist/renderer',
      assetsDir: 'static',
      target: OLDEST_CHROMIUM,
      chunkSizeWarningLimit: 2500,
      // A session's replay is drawn with the page's own styles, so they must all be loaded.
      cssCodeSplit: false,
      // Each file is a round trip, and what every window needs would be a hundred of them.
      rolldownOptions: {
        output: {
          codeSplitting: {
            groups: [
              { name: 'app', tags: ['$initial'] },
              { name: 'later', test: /later-parts\.ts$/ },
            ],
          },
        },
      },
    },
  };
  for (const part of [SERVER, renderer, electronPart('main'), electronPart('preload')]) {
    await bundle({
      ...part,
      plugins: [storedOutlines, part.plugins],
      configFile: false,
      logLevel: 'warn',
      build: {
        ...part.build,
        emptyOutDir: false,
        // Every group of calls is imported on demand, and a few are needed from the start as well.
        rolldownOptions: {
          ...part.build?.rolldownOptions,
          checks: { ineffectiveDynamicImport: false },
        },
      },
    });
  }
  for (const image of fs.globSync('assets/*.png'))
    fs.copyFileSync(image, path.join('dist', 'main', path.basename(image)));
  copyFonts();
  fs.writeFileSync(STAMP, hash);
}
