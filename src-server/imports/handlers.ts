import type { importCalls } from '../../src-shared/imports/calls.ts';
import { createFile, findFile, readFile } from '../files/files.ts';
import type { Handlers } from '../http/handler.ts';
import { startImport } from './commands.ts';
import { getImport, listImports, listRefusedRecords } from './queries.ts';
import { refuseIfEmptied } from './secret-files.ts';
import { receiveUpload } from './uploads.ts';

export const importHandlers: Handlers<typeof importCalls> = {
  async startUpload(context, { body }) {
    const { id } = await context.command(createFile);
    return receiveUpload(context, id, 0, body);
  },

  continueUpload: (context, { params, query, body }) =>
    receiveUpload(context, params.id, query.offset, body),

  async previewImport(context, { body }) {
    const file = await findFile(context, body.upload_id);
    await refuseIfEmptied(context.sql, file);
    const { previewFile } = await import('./preview.ts');
    return previewFile(() => readFile(context.sql, file), body);
  },

  startImport: (context, { body }) =>
    context.command(async (command) => getImport(command, await startImport(command, body))),

  listImports: (context, { query }) => listImports(context, query),
  getImport: (context, { params }) => getImport(context, params.id),
  listRefusedRecords: (context, { params, query }) => listRefusedRecords(context, params.id, query),
};
