import type { CredentialStatus } from '../../../src-shared/events/credentials.ts';
import type { FollowUp } from '../../../src-shared/events/event.ts';
import type { Magnitude } from '../../../src-shared/events/magnitude.ts';
import type { ModuleKey } from '../../../src-shared/events/modules.ts';
import type {
  CloseReason,
  Priority,
  Status,
  Validation,
} from '../../../src-shared/incidents/lifecycle.ts';
import type { SlaClock } from '../../../src-shared/sla/policy.ts';
import type { Flag, Json, Owned, Time } from './columns.ts';

/** What events and incidents have in common. */
interface Triaged extends Owned {
  import_id: string | null;
  module: ModuleKey;
  issue: string;
  title: string;
  /** Folded. It begins with the title, so it serves for sorting by title too. */
  search_text: string;
  magnitude: Magnitude;
  host: string | null;
  tags: Json;
  status: Status;
  close_reason: CloseReason | null;
  assignee_id: string | null;
  revision: number;
  status_revision: number;
  assignee_revision: number;
  last_seen_at: Time;
  updated_at: Time;
  closed_at: Time | null;
}

export interface FindingTables {
  incidents: Triaged & {
    number: number;
    sort_title: string;
    event_count: number;
    group_key: string | null;
    rule_id: string | null;
    rule_version: number | null;
    priority: Priority;
    priority_revision: number;
    archived: Flag;
    validation: Validation;
    merged_into: string | null;
    /** The subgroup that looks after it, which sees it among its impacted incidents. */
    managed_by: string | null;
    waiting_until: Time | null;
    /** The next SLA deadline. Null while no clock runs. */
    due_at: Time | null;
    due_for: SlaClock | null;
    /** It has had a deadline since it was last opened, so it can keep an SLA or breach it. */
    timed: Flag;
    breached: Flag;
    /** Who set the wait, and is told of its end if there is no assignee. */
    waiting_by: string | null;
    acknowledged_at: Time | null;
    /** When it was last reopened. Until then its clocks run from its creation. */
    clock_from: Time | null;
    clock_pauses: Json;
    alarms_rung: number;
    /** When its wait ends or its next alarm rings. */
    wake_at: Time | null;
    /** The revision at which each field without a column for that last changed. */
    field_revisions: Json;
    created_by: string | null;
    created_at: Time;
  };
  incident_assets: { incident_id: string; asset_id: string };
  incident_reads: { incident_id: string; user_id: string };
  events: Triaged & {
    fingerprint: string;
    occurrence: number;
    incident_id: string | null;
    source: string;
    /** The host's other names, each with a space on both sides. */
    aliases: string;
    /** See `query/addresses.ts`. */
    addresses: string;
    port: number | null;
    url: string | null;
    source_url: string | null;
    location: string | null;
    cves: Json;
    cvss: number | null;
    epss: number | null;
    kev: Flag;
    follow_up: FollowUp;
    /** Its module's own fields, as an object of texts. */
    attributes: Json;
    credential_status: CredentialStatus | null;
    vip: Flag;
    flagged: Flag;
    magnitude_revision: number;
    tags_revision: number;
    credential_status_revision: number;
    seen_at: Time;
    scanned_at: Time | null;
    posted_at: Time | null;
    acquired_at: Time;
    analysed_at: Time;
    classified_at: Time | null;
    published_at: Time;
  };
  event_details: { event_id: string; description: string | null; evidence: Json };
  event_assets: { event_id: string; asset_id: string };
}
