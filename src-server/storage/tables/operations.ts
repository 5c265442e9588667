import type { Flag, Json, Time } from './columns.ts';

export interface OperationTables {
  migrations: { version: number; name: string };
  workspace: {
    id: string;
    owner_id: string | null;
    /** The provider's own organisation, whose log holds what concerns the whole server. */
    home_org_id: string | null;
    region_id: string | null;
    inactivity_interval: number;
    inactivity_modal_timeout: number;
    internet_access: Flag;
    allowed_ranges: Json;
    proxy_url: string | null;
    certificate_authorities: string | null;
    created_at: Time;
  };
  idempotency_keys: {
    user_id: string;
    key: string;
    request_hash: string;
    reply: Json;
    created_at: Time;
  };
}
