/** The form in which text is searched and sorted, the same on every database. */
export const fold = (value: string): string => value.normalize('NFKC').toLowerCase();
