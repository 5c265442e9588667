import type { ActivityAction } from '../../src-shared/activity/activity.ts';
import type { AssetKind } from '../../src-shared/assets/asset.ts';
import type { FollowUp } from '../../src-shared/events/event.ts';
import type { Magnitude } from '../../src-shared/events/magnitude.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import type { CloseReason, Priority, Status } from '../../src-shared/incidents/lifecycle.ts';
import type { JobKind, JobState } from '../../src-shared/jobs/calls.ts';
import type { RoleName } from '../../src-shared/members/roles.ts';
import type { OrganisationStatus } from '../../src-shared/organisations/organisation.ts';

/** Milliseconds since 1970, UTC. */
type Time = number;
/** SQLite cannot bind a boolean. */
type Flag = 0 | 1;
type Json = string;

interface Owned {
  id: string;
  org_id: string;
}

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

/** The tables as the migrations leave them. */
export interface Schema {
  migrations: { version: number; name: string };
  workspace: {
    id: string;
    owner_id: string | null;
    inactivity_interval: number;
    inactivity_modal_timeout: number;
    internet_access: Flag;
    allowed_ranges: Json;
    proxy_url: string | null;
    certificate_authorities: string | null;
    created_at: Time;
  };
  organisations: {
    id: string;
    name: string;
    status: OrganisationStatus;
    parent_id: string | null;
    is_sample: Flag;
    last_incident_number: number;
    created_at: Time;
  };
  users: {
    id: string;
    email: string;
    first_name: string;
    second_name: string;
    sort_name: string;
    password_hash: string | null;
    is_provider_staff: Flag;
    created_at: Time;
  };
  memberships: { org_id: string; user_id: string; role: RoleName; created_at: Time };
  sessions: {
    id: string;
    user_id: string;
    kind: 'interactive' | 'api';
    default_org_id: string | null;
    request_token_hash: string | null;
    last_active_at: Time;
    created_at: Time;
  };
  tokens: {
    hash: string;
    session_id: string;
    kind: 'access' | 'refresh';
    issued_at: Time;
    expires_at: Time | null;
    replaced_at: Time | null;
    successor_salt: string | null;
  };
  idempotency_keys: {
    user_id: string;
    key: string;
    request_hash: string;
    reply: Json;
    created_at: Time;
  };
  activities: Owned & {
    subject_kind: 'organisation' | 'user' | 'incident' | 'event' | 'asset' | 'rule' | 'job';
    subject_id: string;
    action: ActivityAction;
    user_id: string | null;
    details: Json;
    comment_id: string | null;
    created_at: Time;
  };
  comments: Owned & { subject_id: string; author_id: string; body: string; created_at: Time };
  files: Owned & { size: number; sha256: string | null; created_by: string; created_at: Time };
  file_chunks: { file_id: string; start: number; bytes: Uint8Array };
  jobs: Owned & {
    kind: JobKind;
    name: string;
    state: JobState;
    progress: number;
    attempt: number;
    fruitless_attempts: number;
    lease_until: Time | null;
    problem: Json | null;
    created_by: string;
    created_at: Time;
    finished_at: Time | null;
  };
  imports: Owned & {
    file_id: string;
    options: Json;
    format: string | null;
    read: number;
    created: number;
    duplicate: number;
    invalid: number;
    failed: number;
    incidents: number;
  };
  import_refusals: { import_id: string; position: number; line: number; reason: string };
  reports: Owned & { request: Json; file_id: string | null };
  assets: Owned & { kind: AssetKind; value: string; created_at: Time };
  rules: Owned & { is_built_in: Flag; version: number; created_by: string | null };
  rule_versions: {
    rule_id: string;
    version: number;
    title: string;
    description: string;
    module: ModuleKey;
    query: Json;
    priority: Priority | null;
    group_by: Json;
    enabled: Flag;
    created_by: string | null;
    created_at: Time;
  };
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
    port: number | null;
    url: string | null;
    source_url: string | null;
    location: string | null;
    cves: Json;
    cvss: number | null;
    follow_up: FollowUp;
    magnitude_revision: number;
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
