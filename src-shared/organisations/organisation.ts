import { z } from 'zod';
import { Id, text } from '../contract/call.ts';

export const OrganisationName = text(120).min(1, 'Organisation name is required');

export const OrganisationStatus = z.enum(['mssp', 'suborg', 'other']);
export type OrganisationStatus = z.output<typeof OrganisationStatus>;

export const Organisation = z.object({
  id: Id,
  name: z.string(),
  status: OrganisationStatus,
  parent_id: Id.nullable(),
  is_sample: z.boolean().describe('Holds fictional data for exploring'),
});
export type Organisation = z.output<typeof Organisation>;
