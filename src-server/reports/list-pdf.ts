/** A list report as a PDF: a cover with the summary and its charts, the rows, and the pictures. */
import type { Writable } from 'node:stream';
import type { Content, ContentText, TableCell } from 'pdfmake/interfaces.js';
import { z } from 'zod';
import { tlpLabel } from '../../src-shared/intel/tlp.ts';
import { drawChart, toneOf, topOf } from '../../src-shared/reports/charts.ts';
import {
  ACCENT,
  AMBER,
  type Box,
  fitInside,
  fitText,
  INK,
  label,
  MUTED,
  PANEL,
  type Shape,
} from '../../src-shared/reports/drawing.ts';
import type { PageSize } from '../../src-shared/reports/options.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { clip } from '../alerts/message.ts';
import { drawShapes, MARGIN, pagesOf, RULED, writeDocument } from './pdf.ts';
import { LACKED_GLYPHS, PdfText } from './pdf-text.ts';
import { dataUrlOf, type Image, type Screenshots } from './pictures.ts';
import type { Breakdown, Summary } from './summary.ts';
import {
  type About,
  type Cell,
  describeSharing,
  type Heading,
  type Table,
  toMinute,
  wallTimeIn,
} from './table.ts';

export interface PrintedList extends About {
  /** What the rows are, in the plural. */
  title: string;
  summary: Summary;
  tables: Table[];
  logo: Image | null;
  screenshots: Screenshots | null;
  pageSize: PageSize;
}

/** The most that PDF readers take. */
const TALLEST = 14_400;
const PAGES: Record<PageSize, { width: number; height: number }> = {
  a4: { width: 841.89, height: 595.28 },
  letter: { width: 792, height: 612 },
  single: { width: 841.89, height: TALLEST },
};
const PADDING = 8;
/** A row that cannot break must fit on a page. This many characters a point make 20 lines. */
const LETTERS_A_POINT = 3;

export async function writeListPdf(report: PrintedList, output: Writable): Promise<void> {
  const { pageSize, timeZone, screenshots } = report;
  const isTall = pageSize === 'single';
  const width = PAGES[pageSize].width - 2 * MARGIN;
  const text = new PdfText();
  const created = toMinute(wallTimeIn(timeZone)(report.createdAt));
  const byline = [
    ...(report.sharing?.marking ? [tlpLabel(report.sharing.marking)] : []),
    clip(text.of(report.organisation), 80),
    created,
    `Times are in ${timeZone}`,
  ].join(' · ');
  const section = (title: string): Content => ({
    text: title,
    fontSize: 14,
    bold: true,
    margin: [0, isTall ? 20 : 0, 0, 6],
    ...(!isTall && { pageBreak: 'before' }),
  });

  const cover = coverOf(report, byline, width, text);
  const sections: Content[] = [];
  for (const table of report.tables) {
    const rows = await tableOf(table, width, timeZone, text);
    if (rows) sections.push(section(table.title), rows);
  }
  if (screenshots?.shown.length)
    sections.push(section('Screenshots'), ...picturesOf(screenshots, width, text));
  const notes = [
    describeSharing(report),
    screenshots?.note,
    text.lackedGlyphs && `${LACKED_GLYPHS} Excel has them all.`,
  ];
  const end: ContentText = { text: ' ' };
  const stack = [
    ...cover.top,
    ...notes.flatMap((note): Content =>
      note ? { text: note, color: AMBER, margin: [0, 0, 0, 4] } : [],
    ),
    cover.charts,
    ...sections,
  ];
  const images = [report.logo, ...(screenshots?.shown ?? [])].filter((it) => it !== null);
  await writeDocument(
    {
      ...pagesOf(byline),
      info: { title: report.name, creator: 'Picket', creationDate: new Date(report.createdAt) },
      pageSize: { ...PAGES[pageSize] },
      pageOrientation: isTall ? 'portrait' : 'landscape',
      images: Object.fromEntries(images.map((it) => [it.id, dataUrlOf(it)])),
      content: isTall ? [...stack, end] : stack,
      ...(isTall && { pageMargins: MARGIN, footer: undefined }),
    },
    output,
    (document) => isTall && endPageAt(document, end),
  );
}

/** The layout notes on each part of the content where it was put. */
const Placed = z.object({ positions: z.tuple([z.object({ top: z.number() })]) });

function endPageAt({ page }: PDFKit.PDFDocument, end: ContentText): void {
  const bottom = Math.max(0, TALLEST - Placed.parse(end).positions[0].top - MARGIN);
  Reflect.set(page.dictionary.data, 'MediaBox', [0, bottom, page.width, TALLEST]);
}

function coverOf(
  report: PrintedList,
  byline: string,
  width: number,
  text: PdfText,
): { top: Content[]; charts: Content } {
  const { logo, summary, title } = report;
  const room = width - (logo ? 170 : 0);
  const name = fitText(
    text.of(report.name),
    { x: 0, y: 14, width: room, height: 58 },
    { size: 22, bold: true },
  );
  const under = 18 + 29 * name.lines.length;
  const head: Shape[] = [
    { kind: 'rect', x: 0, y: 0, width, height: 4, colour: ACCENT },
    name,
    label(byline, { x: 0, y: under, width: room }, { size: 9, colour: MUTED }),
  ];
  if (logo) {
    const place = fitInside(logo, { x: width - 150, y: 14, width: 150, height: 44 }, 1);
    head.push({ kind: 'image', id: logo.id, ...place });
  }
  const line = (words: string): Content => ({ text: words, color: MUTED, margin: [0, 0, 0, 4] });
  const top = [
    drawShapes(head, under + 18),
    line(clip(text.of(report.filter).replaceAll('\n', ' '), 400)),
    report.coverage ? line(report.coverage) : [],
  ];
  const shapes = [...figuresOf(report, width, text), ...chartsOf(summary, width, text)];
  if (summary.total > 0) return { top, charts: drawShapes(shapes, 370) };
  const none = label(`No ${title.toLowerCase()} match.`, { x: 0, y: 76, width }, { size: 11 });
  return { top, charts: drawShapes([...shapes, none], 100) };
}

/** The total, and beside it the first breakdown that is not over time. */
function figuresOf(report: PrintedList, width: number, text: PdfText): Shape[] {
  const { total, breakdowns } = report.summary;
  const first = breakdowns.find(({ heading }) => heading.tally !== 'trend');
  const figures = [
    [report.title, total > 0 ? formatNumber(total) : (report.inPlaceOfZero ?? '0')],
    ...topOfBreakdown(first, 5).map(([name, rows]) => [name, formatNumber(rows)]),
  ];
  const step = (width + 10) / Math.max(figures.length, 4);
  return figures.flatMap(([name = '', figure = ''], at): Shape[] => {
    const inside = { x: at * step + 10, width: step - 30 };
    return [
      { kind: 'rect', x: at * step, y: 8, width: step - 10, height: 54, colour: PANEL },
      label(figure, { ...inside, y: 15 }, { size: 20, bold: true, colour: toneOf(name) ?? INK }),
      label(text.of(name), { ...inside, y: 43 }, { size: 9, colour: MUTED }),
    ];
  });
}

const topOfBreakdown = (it: Breakdown | undefined, room: number): Breakdown['counts'] =>
  it?.heading.tally === 'top' ? topOf(it.counts, room) : (it?.counts ?? []);

function chartsOf({ breakdowns }: Summary, width: number, text: PdfText): Shape[] {
  const trends = breakdowns.filter(({ heading }) => heading.tally === 'trend');
  const others = breakdowns.filter((it) => !trends.includes(it));
  const step = (width + 24) / others.length;
  const draw = (it: Breakdown, box: Box, style: 'bar' | 'column'): Shape[] => {
    const counts = topOfBreakdown(it, 8);
    const labels = counts.map(([name]) => text.of(name));
    const series = [{ name: '', values: counts.map(([, rows]) => rows), colour: ACCENT }];
    const colours = labels.map((name) => toneOf(name) ?? ACCENT);
    const title = style === 'bar' ? `By ${it.heading.header.toLowerCase()}` : 'Over time';
    return [
      label(title, box, { size: 10, bold: true }),
      ...drawChart({ style, labels, series, colours }, { ...box, y: box.y + 18 }, 8),
    ];
  };
  return [
    ...others.flatMap((it, at) =>
      draw(it, { x: at * step, y: 76, width: step - 24, height: 124 }, 'bar'),
    ),
    ...trends.flatMap((it) => draw(it, { x: 0, y: 232, width, height: 116 }, 'column')),
  ];
}

async function tableOf(
  table: Table,
  width: number,
  zone: string,
  text: PdfText,
): Promise<Content | null> {
  const wallTime = wallTimeIn(zone);
  const printed = table.headings.flatMap((it, at) =>
    it.print ? { ...it, share: it.print, at } : [],
  );
  const shares = printed.reduce((sum, { share }) => sum + share, 0);
  // Only the wide columns give way, so that no number or time is broken in two.
  const wide = printed.reduce((sum, { share }) => sum + (share >= 100 ? share : 0), 0);
  const scale = 1 + (width - PADDING * printed.length - shares) / wide;
  const widths = printed.map(({ share }) => (share >= 100 ? share * scale : share));
  const numeric = new Set<number>();
  function cellOf(cell: Cell, { isTime, tally }: Heading, nth: number): TableCell {
    if (cell === null) return '';
    if (typeof cell === 'number')
      return numeric.add(nth) && { text: `${cell}`, alignment: 'right' };
    if (isTime) return toMinute(wallTime(Date.parse(cell)));
    const shown = clip(
      text.of(cell).replace(/\s+/g, ' '),
      LETTERS_A_POINT * Math.ceil(widths[nth] ?? 0),
    );
    const color = Array.isArray(tally) && toneOf(cell);
    return color ? { text: shown, color, bold: true } : shown;
  }
  const rows: TableCell[][] = [];
  for await (const batch of table.batches())
    for (const row of batch)
      rows.push(printed.map((it, nth) => cellOf(row[it.at] ?? null, it, nth)));
  if (rows.length === 0) return null;
  const header = printed.map(({ header: name }, nth): TableCell => ({
    text: name,
    bold: true,
    alignment: numeric.has(nth) ? 'right' : 'left',
  }));
  const body = [header, ...rows];
  return { table: { headerRows: 1, dontBreakRows: true, widths, body }, layout: RULED };
}

function picturesOf({ shown }: Screenshots, width: number, text: PdfText): Content[] {
  const room = { x: 0, y: 0, width: (width - 20) / 2, height: 210 };
  const cells = shown.map((picture): Content => {
    const { width: across } = fitInside(picture, room);
    const caption = label(text.of(picture.caption), room, { size: 8 }).text;
    return [
      { text: caption, color: MUTED, margin: [0, 6, 0, 3] },
      { image: picture.id, width: Math.min(across, picture.width) },
    ];
  });
  return Array.from({ length: Math.ceil(cells.length / 2) }, (_, at) => ({
    columns: cells.slice(2 * at, 2 * at + 2).map((cell) => ({ stack: [cell], width: room.width })),
    columnGap: 20,
    unbreakable: true,
  }));
}
