/** Milliseconds since 1970, UTC. */
export type Time = number;
/** SQLite cannot bind a boolean. */
export type Flag = 0 | 1;
export type Json = string;

export interface Owned {
  id: string;
  org_id: string;
}

/** A record that several people can edit at once. See `storage/edits.ts`. */
export interface Revised {
  revision: number;
  /** The revision at which each field last changed. */
  field_revisions: Json;
}
