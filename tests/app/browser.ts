import fs from 'node:fs';
import { test as base } from '@playwright/test';
import { scratchFolder, serve } from '../support/programs.ts';

export const test = base.extend({
  /** A workspace with no owner yet, served by the built `picket` command. */
  // oxlint-disable-next-line no-empty-pattern
  server: async ({}, provide) => {
    const folder = scratchFolder();
    const place = ['--data', folder];
    const server = await serve(place);
    const [setUpLink] = await server.prints('stderr', /http\S+#setup=\S+(?=\n)/);
    await provide({ url: server.url, setUpLink, place });
    await server.stop();
    fs.rmSync(folder, { recursive: true });
  },
});
