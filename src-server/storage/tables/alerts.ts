import type { Channel, DeliveryState, MessageKind } from '../../../src-shared/alerts/delivery.ts';
import type { IntegrationKind } from '../../../src-shared/alerts/destinations.ts';
import type { AlertFrequency } from '../../../src-shared/alerts/settings.ts';
import type { Flag, Json, Owned, Revised, Time } from './columns.ts';

interface Named extends Owned, Revised {
  name: string;
  sort_name: string;
  updated_at: Time;
}

/** It belongs to the rule's organisation, whose recipients it has, and may be about one below. */
interface Sent extends Owned {
  about_org_id: string;
  created_at: Time;
}

export interface AlertTables {
  email_groups: Named & { emails: Json };
  integrations: Named & {
    kind: IntegrationKind;
    /** As much of the address as is no secret. */
    address: string;
    sealed_url: string;
    sealed_secret: string | null;
    jira: Json | null;
    enabled: Flag;
    /** Until when the service has asked to be left alone. */
    paused_until: Time;
  };
  /** The incidents of one rule in one batch. They wait until a message takes them. */
  alert_triggers: Sent & {
    rule_id: string;
    frequency: AlertFrequency;
    incidents: Json;
    size: number;
    /** Of its most urgent incident. */
    priority: number;
    message_id: string | null;
    due_at: Time | null;
  };
  /** It holds no evidence. What it says is read when it is sent. */
  alert_messages: Sent & {
    rule_id: string | null;
    kind: MessageKind;
    content: Json;
    /** See `alerts/timing.ts`. */
    streak: number;
  };
  /** One message to one recipient: the outbox while it has a `due_at`, and the log. */
  deliveries: Owned & {
    message_id: string;
    channel: Channel;
    recipient: string;
    integration_id: string | null;
    /** For a ticket of its own, which of the message's incidents it is about. */
    incident_id: string | null;
    subject: string;
    search_text: string;
    state: DeliveryState;
    reason: string | null;
    reference: string | null;
    attempts: number;
    /** Those since it was last queued. They set the wait before the next attempt. */
    failures: number;
    /** Names the attempt that may record its outcome. */
    claim: string | null;
    due_at: Time | null;
    last_attempt_at: Time | null;
    /** When a ticket was last asked for with no clear answer, so that it may exist. */
    unanswered_at: Time | null;
    created_at: Time;
  };
  report_schedules: {
    rule_id: string;
    org_id: string;
    settings: Json;
    sort_title: string;
    /** Whose rights it runs with, confined as the session was that set it. */
    owner_id: string | null;
    scope_org_id: string | null;
    scope_rights: Json | null;
    /** The zone in which `due_at` was worked out. */
    time_zone: string;
    covered_until: Time | null;
    /** Null while it is stopped. */
    due_at: Time | null;
  };
}
