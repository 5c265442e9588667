import fs from 'node:fs';
import { test as base } from '@playwright/test';
import Database from 'better-sqlite3';
import { createApi } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { fixture, init, picket, scratchFolder, serve } from '../support/programs.ts';

export const staffed = base.extend({
  /** A served workspace with a few events, and a client of its owner, who is a provider admin. */
  // oxlint-disable-next-line no-empty-pattern
  owner: async ({}, provide) => {
    const folder = scratchFolder();
    const place = ['--data', folder];
    const { org_id, user_id, api_token } = await init(place);
    const server = await serve(place);
    await picket(['import', fixture('events.csv'), ...place]);
    const call = createApi(
      createHttpSend(() => server.url),
      { tokens: { access_token: api_token } },
    );
    async function setTerms(terms, params = { org_id }) {
      const { revision } = await call('getCustomer', { params });
      await call('editCustomer', { params, body: { revision, ...terms } });
    }
    /** For what the API rightly refuses, such as making the only owner an analyst. */
    const alter = (statements) => new Database(`${folder}/picket.db`).exec(statements).close();
    await provide({ url: server.url, org_id, user_id, call, setTerms, alter });
    await server.stop();
    fs.rmSync(folder, { recursive: true });
  },
});
