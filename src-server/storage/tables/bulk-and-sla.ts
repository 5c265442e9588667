import type { Priority } from '../../../src-shared/incidents/lifecycle.ts';
import type { Json, Owned, Time } from './columns.ts';

export interface BulkAndSlaTables {
  /** The events that go back to an incident when it is unmerged. */
  merged_events: { incident_id: string; event_id: string };
  /** What a survivor has only from the incidents merged into it. */
  merge_loans: {
    incident_id: string;
    own_priority: Priority;
    /** Once the survivor's is another, its priority is its own again. */
    priority_revision: number;
    tags: Json;
  };
  /** One that takes more than a transaction has a job with the same id. */
  bulk_edits: Owned & {
    subject: 'incidents' | 'events';
    change: Json;
    /** It may be an internal one, so it has a name that keeps it out of exports. */
    secret_comment: string | null;
    undoes: string | null;
    created_by: string;
    created_at: Time;
  };
  /** One step's records, and then their results. It is done when its counts add up to its size. */
  bulk_batches: {
    bulk_id: string;
    position: number;
    size: number;
    changed: number;
    unchanged: number;
    failed: number;
    entries: Json;
  };
  sla_policies: { org_id: string; terms: Json; revision: number; updated_at: Time };
  /** The terms that an organisation's incidents follow, up to `next_number` while that is set. */
  applied_terms: { org_id: string; digest: string; next_number: number | null };
}
