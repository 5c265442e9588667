import { z } from 'zod';
import { Id, text } from '../contract/call.ts';

export const OrganisationName = text(120).min(1, 'Organisation name is required');

/** `other` is a primary organisation, and `suborg` one of its subgroups. */
export const OrganisationStatus = z.enum(['mssp', 'suborg', 'other']);
export type OrganisationStatus = z.output<typeof OrganisationStatus>;

export const AccountType = z.enum(['customer', 'trial', 'internal']);
export type AccountType = z.output<typeof AccountType>;

export const FeatureFlag = z.enum(['session_recorder', 'product_analytics', 'cloud_connector']);
export type FeatureFlag = z.output<typeof FeatureFlag>;

export const DEFAULT_FLAGS: Record<FeatureFlag, boolean> = {
  session_recorder: false,
  product_analytics: true,
  cloud_connector: false,
};

export const Organisation = z.object({
  id: Id,
  name: z.string(),
  status: OrganisationStatus,
  is_parent: z.boolean().describe('False for a subgroup'),
  parent_id: Id.nullable(),
  is_sample: z.boolean().describe('Holds fictional data for exploring'),
  contact_email: z.string().nullable(),
  logo_url: z.string().nullable(),
  time_zone: z.string(),
  expiry_date: z.iso.date().nullable().describe("The licence's last day, in the time zone"),
});
export type Organisation = z.output<typeof Organisation>;
