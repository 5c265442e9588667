import type { GrantStatus } from '../../../src-shared/access/rights.ts';
import type { MenuKey } from '../../../src-shared/contract/permissions.ts';
import type { Json, Time } from './columns.ts';

export interface TenancyTables {
  regions: { id: string; name: string; url: string; countries: Json };
  grants: {
    org_id: string;
    /** `subgroup`, `organisation`, or a user's id. */
    holder: string;
    menu_key: MenuKey;
    status: GrantStatus;
  };
  partnerships: { org_id: string; partner_id: string; modules: Json; created_at: Time };
}
