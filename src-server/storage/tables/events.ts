import type { SecretKind } from '../../../src-shared/events/credentials.ts';
import type { ModuleKey } from '../../../src-shared/events/modules.ts';
import type { TagFields, TagType } from '../../../src-shared/tags/tag.ts';
import type { Flag, Json, Owned, Revised, Time } from './columns.ts';

type TagFlag = 'is_active' | 'is_for_dashboard' | 'is_alert_group_by';

export interface EventTables {
  event_secrets: { event_id: string; kind: SecretKind; sealed_text: string };
  /** Imported files that hold secrets in the clear. Their content is deleted once it is read. */
  files_with_secrets: { file_id: string; emptied: Flag };
  module_splits: { org_id: string; module: ModuleKey; from_module: ModuleKey; split_at: Time };
  tags: Owned &
    Revised &
    Omit<TagFields, TagFlag> &
    Record<TagFlag | 'is_deleted', Flag> & {
      number: number;
      /** Null at the top of the tree. */
      parent_id: string | null;
      priority: number;
      old_keys: Json;
      tag_type: TagType;
      created_by: string | null;
      created_at: Time;
      updated_by: string | null;
      updated_at: Time;
    };
  handovers: Owned & {
    from_user_id: string | null;
    to_user_id: string | null;
    note: string;
    events_reassigned: number;
    events_kept: number;
    created_at: Time;
    accepted_at: Time | null;
  };
  /** A row belongs to the incident's organisation, which may be below the hand-over's. */
  handover_incidents: {
    handover_id: string;
    incident_id: string;
    org_id: string;
    /** Null if it was reassigned. */
    kept_because: string | null;
  };
}
