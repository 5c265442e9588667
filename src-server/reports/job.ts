import { PassThrough, type Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { Incident } from '../../src-shared/incidents/incident.ts';
import { type ReportFormat, ReportRequest } from '../../src-shared/reports/calls.ts';
import { createFile, findFile, hashFile, inChunks, sealFile, writeChunk } from '../files/files.ts';
import { viewedIncidents } from '../incidents/filter.ts';
import { countByPriority, getIncidents } from '../incidents/queries.ts';
import type { JobRun } from '../jobs/kinds.ts';
import { inGroupsOf, readJson } from '../storage/rows.ts';
import { describeFilter, type IncidentReport } from './incident-report.ts';

type Writer = (report: IncidentReport, output: Writable) => Promise<void>;

const WRITERS: Record<ReportFormat, () => Promise<Writer>> = {
  pdf: async () => (await import('./pdf.ts')).writePdf,
  xlsx: async () => (await import('./excel.ts')).writeExcel,
};

/** Writes the report into a stored file. An attempt that stops early leaves one to be swept. */
export async function runReport({ world, job, step }: JobRun): Promise<void> {
  const sql = world.db.read;
  const viewer = { sql, orgId: job.org_id, userId: job.created_by };
  const stored = await sql
    .selectFrom('reports')
    .selectAll()
    .where('id', '=', job.id)
    .executeTakeFirstOrThrow();
  const request = readJson(ReportRequest, stored.request);
  const { id: fileId } = await step(0, createFile);

  // The rows are chosen once, so that edits made meanwhile cannot drop or repeat any.
  const ids = await viewedIncidents(viewer, request).select('id').execute();
  let progress = 0;
  async function* incidents(): AsyncGenerator<Incident> {
    for (const [index, group] of [...inGroupsOf(500, ids)].entries()) {
      progress = (0.9 * index * 500) / ids.length;
      await (index % 10 === 0 ? step(progress, async () => {}) : setImmediate());
      yield* await getIncidents(
        viewer,
        group.map(({ id }) => id),
      );
    }
  }
  const organisation = await sql
    .selectFrom('organisations')
    .select('name')
    .where('id', '=', job.org_id)
    .executeTakeFirstOrThrow();
  const report: IncidentReport = {
    name: request.name,
    organisation: organisation.name,
    filter: await describeFilter(viewer, request),
    timeZone: request.time_zone,
    createdAt: world.clock.now(),
    counts: await countByPriority(viewer, request),
    incidents: incidents(),
  };

  const output = new PassThrough();
  const write = await WRITERS[request.format]();
  write(report, output).catch((error: Error) => output.destroy(error));
  let size = 0;
  for await (const chunk of inChunks(output)) {
    size = await step(progress, (command) => writeChunk(command, fileId, size, chunk));
  }

  const written = await findFile(viewer, fileId);
  const sha256 = await hashFile(sql, written);
  await step(1, async (command) => {
    const file = await sealFile(command, written, sha256);
    await command.sql
      .updateTable('reports')
      .set({ file_id: file.id })
      .where('id', '=', job.id)
      .execute();
  });
}
