import { z } from 'zod';
import { ById, defineCall, Id, text } from '../contract/call.ts';
import { pageOf, Paging } from '../contract/lists.ts';
import { read, write } from '../contract/permissions.ts';
import { Import, ImportPreview, ReadOptions, RefusedRecord } from './import.ts';

const Upload = z.object({ id: Id, size: z.int() });

export const NewImport = ReadOptions.extend({ upload_id: Id, name: text(255).min(1) });
export type NewImport = z.output<typeof NewImport>;

export const importCalls = {
  startUpload: defineCall({
    summary: 'Upload a file, or its first part',
    method: 'POST',
    path: '/api/v2/uploads',
    permission: write('imports'),
    body: 'bytes',
    reply: Upload,
  }),
  continueUpload: defineCall({
    summary: 'Add a part to an upload; sending the same part again does no harm',
    method: 'PUT',
    path: '/api/v2/uploads/{id}',
    permission: write('imports'),
    params: ById,
    query: z.object({ offset: z.coerce.number<number>().int().min(0) }),
    body: 'bytes',
    reply: Upload,
  }),
  previewImport: defineCall({
    summary: 'Show how the start of an upload is understood, storing nothing',
    method: 'POST',
    path: '/api/v2/imports/preview',
    permission: write('imports'),
    body: ReadOptions.extend({ upload_id: Id }),
    reply: ImportPreview,
  }),
  startImport: defineCall({
    summary: 'Import an upload, as a job',
    method: 'POST',
    path: '/api/v2/imports',
    permission: write('imports'),
    body: NewImport,
    reply: Import,
  }),
  listImports: defineCall({
    summary: 'List imports, newest first',
    method: 'GET',
    path: '/api/v2/imports',
    permission: read('imports'),
    query: Paging,
    reply: pageOf(Import),
  }),
  getImport: defineCall({
    summary: "An import's progress and counts",
    method: 'GET',
    path: '/api/v2/imports/{id}',
    permission: read('imports'),
    params: ById,
    reply: Import,
  }),
  listRefusedRecords: defineCall({
    summary: 'The records that an import refused, with their lines and reasons',
    method: 'GET',
    path: '/api/v2/imports/{id}/refused',
    permission: read('imports'),
    params: ById,
    query: Paging,
    reply: pageOf(RefusedRecord),
  }),
};
