import type { NewImport } from '../../src-shared/imports/calls.ts';
import { ReadOptions } from '../../src-shared/imports/import.ts';
import { findFile } from '../files/files.ts';
import { enqueueJob } from '../jobs/queue.ts';
import type { UserCommand } from '../storage/command.ts';
import { refuseIfEmptied } from './secret-files.ts';

export async function startImport(command: UserCommand, request: NewImport): Promise<string> {
  const file = await findFile(command, request.upload_id);
  await refuseIfEmptied(command.sql, file);
  const id = await enqueueJob(command, 'import', request.name);
  await command.sql
    .insertInto('imports')
    .values({
      id,
      org_id: command.orgId,
      file_id: file.id,
      options: JSON.stringify(ReadOptions.parse(request)),
      read: 0,
      created: 0,
      duplicate: 0,
      invalid: 0,
      failed: 0,
      incidents: 0,
    })
    .execute();
  return id;
}
