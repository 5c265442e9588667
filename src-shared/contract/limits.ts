const MEGABYTE = 1024 * 1024;

/** Passing one of these gets a refusal that names it. */
export const LIMITS = {
  importBytes: 2048 * MEGABYTE,
  recordBytes: 32 * MEGABYTE,
  nesting: 64,
  jsonRequestBytes: 5 * MEGABYTE,
  queryCharacters: 10_000,
  pageRows: 500,
  bulkRecords: 100_000,
  requestsPerMinute: 6000,
  pdfRows: 5000,
} as const;
