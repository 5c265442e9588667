import { z } from 'zod';
import { Person } from '../members/member.ts';
import { ProviderRole } from '../members/roles.ts';

export const User = Person.extend({
  logo_url: z.string().nullable(),
  contact_email: z.string().nullable(),
  phone_no: z.string().nullable(),
  country_code: z.string().nullable().describe('The dialling code, such as +44'),
  department: z.string().nullable(),
  job_title: z.string().nullable(),
  time_zone: z.string().nullable().describe("Null follows the computer's"),
  is_provider_staff: z.boolean(),
  provider_roles: z.array(ProviderRole),
  revision: z.int(),
});
export type User = z.output<typeof User>;
