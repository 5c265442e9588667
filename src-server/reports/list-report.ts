import { PassThrough, type Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { inPlaceOfZero } from '../../src-shared/coverage/coverage.ts';
import { safeFileName } from '../../src-shared/downloads/file-name.ts';
import { strictest, tlpLabel } from '../../src-shared/intel/tlp.ts';
import { formatsOf, type ReportFormat } from '../../src-shared/reports/options.ts';
import type { ReportRequest } from '../../src-shared/reports/request.ts';
import { readOrganisation } from '../alerts/organisation.ts';
import { assetListing } from '../assets/reports.ts';
import { readCoverage } from '../coverage/queries.ts';
import { describeGaps } from '../coverage/wording.ts';
import { incidentListing } from '../incidents/report.ts';
import { type Markings, readMarkings, type Sharing, sift } from '../intel/sharing/marked.ts';
import { saveJobFile } from '../jobs/files.ts';
import type { JobRun } from '../jobs/kinds.ts';
import { readAhead } from '../jobs/read-ahead.ts';
import { inGroupsOf } from '../storage/rows.ts';
import { tooLongForPdf } from './commands.ts';
import { linkedIds } from './links.ts';
import type { Asker, Listing } from './listing.ts';
import { openListing } from './listings.ts';
import { summarise, summaryTable } from './summary.ts';
import { type About, type Cell, type Table, TLP_HEADING } from './table.ts';

/** Small enough that a batch is garbage before the collector would have to move it. */
const BATCH = 200;
const BATCHES_A_STEP = 25;

/** A list whose rows are chosen, so that edits made meanwhile cannot drop or repeat any. */
type Part = Table & Sharing & { ids: string[] };

const sharingOf = (parts: Part[]): Sharing => ({
  marking: strictest(...parts.map(({ marking }) => marking)),
  withheld: parts.reduce((sum, { withheld }) => sum + withheld, 0),
});

export async function writeListReport(
  run: JobRun,
  asker: Asker,
  request: ReportRequest,
  use: { isSent: boolean },
): Promise<void> {
  const { time_zone, type, asset_type, asset_query } = request;
  const formats = formatsOf(request);
  let progress = 0;

  async function partOf(list: Listing, chosen: string[], title = list.title): Promise<Part> {
    const { subject, headings, cells } = list;
    const markings: Markings = subject ? await readMarkings(asker.sql, subject, chosen) : new Map();
    const { ids, marking, withheld } = sift(chosen, markings, use);
    function labelOf(id: string): Cell {
      const own = markings.get(id);
      return own ? tlpLabel(own) : null;
    }
    async function* read(): AsyncGenerator<Cell[][]> {
      for (const [at, group] of [...inGroupsOf(BATCH, ids)].entries()) {
        progress = Math.max(progress, (0.9 * at * BATCH) / ids.length);
        await (at % BATCHES_A_STEP === 0 ? run.step(progress, async () => {}) : setImmediate());
        yield await cells(group, marking ? labelOf : undefined);
      }
    }
    return {
      title,
      headings: marking ? [...headings, TLP_HEADING] : headings,
      ids,
      marking,
      withheld,
      async *batches() {
        const { items, prepareNext } = readAhead(read());
        for await (const batch of items) {
          prepareNext();
          yield batch;
        }
      },
    };
  }

  const listing = await openListing(asker, request);
  const main = await partOf(listing, await listing.ids());
  const about = await describe(asker, request, listing, run.world.clock.now());
  const isSummary = request.report_type === 'summary';
  const assets = assetListing(asker, { time_zone, asset_type, asset_query });
  const inventory =
    request.include_asset_inventory && type !== 'assets'
      ? [await partOf(assets, await assets.ids(), 'Asset inventory')]
      : [];
  const rowsOrCounts = async (): Promise<Table> =>
    isSummary ? summaryTable(main.title, await summarise(main, time_zone), about) : main;

  async function linkedSheets(): Promise<Part[]> {
    const linked = (to: 'incidents' | 'assets'): Promise<string[]> =>
      linkedIds(asker.sql, type, to, main.ids);
    const sheets: Part[] = [];
    if (request.incidents_in_excel && type !== 'incidents') {
      const view = { time_zone, sort_by: 'created_at', order_by: 'asc' } as const;
      sheets.push(await partOf(await incidentListing(asker, view), await linked('incidents')));
    }
    if (request.assets_in_excel && type !== 'assets')
      sheets.push(await partOf(assets, await linked('assets')));
    return sheets;
  }

  const writers: Record<ReportFormat, (output: Writable) => Promise<void>> = {
    csv: async (output) =>
      (await import('./csv.ts')).writeCsv(await rowsOrCounts(), time_zone, output),
    async xlsx(output) {
      const linked = await linkedSheets();
      const tables = [await rowsOrCounts(), ...linked, ...inventory];
      const sharing = sharingOf([main, ...linked]);
      await (await import('./workbook.ts')).writeSheets({ ...about, sharing }, tables, output);
    },
    async pdf(output) {
      const tables = [...(isSummary ? [] : [main]), ...inventory];
      const long = tables.find(({ ids }) => ids.length > LIMITS.pdfRows);
      if (long) throw tooLongForPdf(long.title, long.ids.length);
      const { readLogo } = await import('./pictures.ts');
      const { readScreenshots } = await import('./screenshots.ts');
      const printed = {
        ...about,
        sharing: sharingOf([main]),
        title: main.title,
        summary: await summarise(main, time_zone),
        tables,
        logo: await readLogo(asker.sql, asker.orgId),
        screenshots: request.include_screenshot
          ? await readScreenshots(asker, type, main.ids, use)
          : null,
        pageSize: request.page_size ?? 'a4',
      };
      await (await import('./list-pdf.ts')).writeListPdf(printed, output);
    },
  };

  async function* entries(): AsyncGenerator<{ name: string; content: PassThrough }> {
    for (const format of formats) {
      const content = new PassThrough();
      writers[format](content).catch((error: Error) => content.destroy(error));
      yield { name: safeFileName(`${request.name}.${format}`), content };
    }
  }
  const [only] = formats;
  await saveJobFile(
    run,
    () => progress,
    only && formats.length === 1
      ? writers[only]
      : async (output) =>
          (await import('../operations/customer-data/export-job.ts')).writeZip(entries(), output),
  );
}

async function describe(
  asker: Asker,
  { name, time_zone: timeZone }: ReportRequest,
  { filter, modules: chosen }: Listing,
  createdAt: number,
): Promise<About> {
  const organisation = (await readOrganisation(asker.sql, asker.orgId)).name;
  const about = { name, organisation, filter, timeZone, createdAt };
  if (!chosen) return about;
  const modules = (await readCoverage(asker, createdAt)).modules.filter(
    ({ module }) => chosen.length === 0 || chosen.includes(module),
  );
  return {
    ...about,
    coverage: describeGaps(modules, timeZone),
    inPlaceOfZero: inPlaceOfZero(modules),
  };
}
