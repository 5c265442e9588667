export interface Steadied<Row> {
  rows: Row[];
  /** How many new rows are being held back. */
  held: number;
}

/**
 * The rows to show while someone is working in a list. They keep their order. Rows that have
 * gone go, and others may join at the end; one that would push the rest down waits to be asked for.
 */
export function steady<Row>(
  shown: Row[],
  latest: Row[],
  idOf: (row: Row) => string,
  pageSize: number,
): Steadied<Row> {
  const shownIds = new Set(shown.map(idOf));
  const latestById = new Map(latest.map((row) => [idOf(row), row]));
  const lastKept = latest.findLastIndex((row) => shownIds.has(idOf(row)));
  const above = lastKept < 0 && shown.length > 1 ? latest : latest.slice(0, lastKept + 1);
  const held = above.filter((row) => !shownIds.has(idOf(row))).length;

  // On a full page, rows missing after the last one kept may only have been pushed off it.
  const lastFound = shown.findLastIndex((row) => latestById.has(idOf(row)));
  const isPushedOff = (index: number): boolean =>
    held > 0 && latest.length === pageSize && index > lastFound;
  const kept = shown.flatMap(
    (row, index) => latestById.get(idOf(row)) ?? (isPushedOff(index) ? row : []),
  );
  return { rows: [...kept, ...latest.slice(above.length)], held };
}
