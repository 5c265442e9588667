import type { GrantKey, GrantStatus } from '../../../src-shared/access/rights.ts';
import type { DemoStatus } from '../../../src-shared/demos/calls.ts';
import type { ModuleKey } from '../../../src-shared/events/modules.ts';
import type { RoleName } from '../../../src-shared/members/roles.ts';
import type { Product } from '../../../src-shared/provider/contracts.ts';
import type { Flag, Json, Owned, Revised, Time } from './columns.ts';

export interface TenancyTables {
  regions: { id: string; name: string; url: string; countries: Json };
  grants: {
    org_id: string;
    /** `subgroup`, `organisation`, or a user's id. */
    holder: string;
    menu_key: GrantKey;
    status: GrantStatus;
  };
  partnerships: { org_id: string; partner_id: string; modules: Json; created_at: Time };
  invitations: Owned & {
    email: string;
    role: RoleName;
    /** Invitations that were sent together share one. */
    token_hash: string;
    invited_by: string;
    expires_at: Time;
  };
  contracts: Owned &
    Revised & {
      product: Product;
      tier: string;
      start_date: string;
      end_date: string;
      quota: number | null;
      used: number;
      billed: Flag;
      renewal_recipients: Json;
      /** The end date that its recipients have been told of. */
      reminded_for: string | null;
    };
  /** An organisation's logo or a user's portrait. */
  pictures: {
    id: string;
    org_id: string | null;
    user_id: string | null;
    type: string;
    bytes: Uint8Array;
  };
  demo_requests: Owned & {
    menu_key: ModuleKey | null;
    requested_by: string;
    attendees: Json;
    comment: string;
    status: DemoStatus;
    created_at: Time;
  };
}
