import type { PortalKind } from '../../../src-shared/portal/entry.ts';
import type { Json, Owned, Revised, Time } from './columns.ts';

export interface ShellTables {
  portal_edits: Revised & {
    menu_key: string;
    /** Null for a built-in entry, of which only the changed fields are here. */
    kind: PortalKind | null;
    changes: Json;
    created_at: Time;
  };
  favourites: { user_id: string; page: string; created_at: Time };
  page_visits: {
    org_id: string;
    user_id: string;
    page: string;
    visits: number;
    last_visited_at: Time;
  };
  recordings: Owned & {
    user_id: string;
    started_at: Time;
    ended_at: Time;
    parts: number;
    bytes: number;
    stored_bytes: number;
  };
  recording_parts: { recording_id: string; position: number; gzip: Uint8Array };
}
