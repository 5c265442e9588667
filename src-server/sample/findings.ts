import { DAY, HOUR, toInstant } from '../../src-shared/time/clock.ts';
import { BRAND_STORIES } from './brand.ts';
import { LEAK_STORIES } from './leaks.ts';
import type { Cells } from './story.ts';
import { SURFACE_STORIES } from './surface.ts';

export const SAMPLE_ASSETS = [
  'examplebank.example',
  'pay.examplebank.example',
  'examplecards.example',
];

/** The findings as a CSV file, the latest of them an hour before `now`. */
export function sampleCsv(now: number): string {
  const rows = [...SURFACE_STORIES, ...LEAK_STORIES, ...BRAND_STORIES]
    .flatMap(({ shared, findings, ...story }) =>
      findings.map((it) => ({ ...story, ...shared, ...it })),
    )
    .map((cells, index, all): Cells => {
      return { ...cells, seen_at: toInstant(now - (1 + 3 * (all.length - 1 - index)) * HOUR) };
    });
  const dated = (cell = ''): string =>
    /^[+-]\d+d$/.test(cell) ? toInstant(now + Number.parseInt(cell) * DAY) : cell;
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const lines = rows.map((row) =>
    columns.map((column) => `"${dated(row[column]).replaceAll('"', '""')}"`).join(','),
  );
  return `${columns.join(',')}\n${lines.join('\n')}\n`;
}
