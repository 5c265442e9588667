export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** The `code` that system and database errors carry, such as `ENOSPC`. */
export const systemCodeOf = (error: unknown): string | undefined =>
  error instanceof Error && 'code' in error ? String(error.code) : undefined;
