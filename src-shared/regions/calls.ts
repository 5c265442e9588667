import { z } from 'zod';
import { ById, defineCall, Done, Id, text } from '../contract/call.ts';
import { Entries } from '../contract/fields.ts';
import { pageOf, Paging } from '../contract/lists.ts';
import { providerAdmin, providerStaff, signedIn } from '../contract/permissions.ts';
import { countryName } from './countries.ts';

export const Country = z
  .string()
  .toUpperCase()
  .superRefine((code, context) => {
    if (!countryName(code)) context.addIssue(`${code} is not a country code, such as DE`);
  });

export const RegionDefinition = z.object({
  name: text(60).min(1, 'A region needs a name'),
  url: text(500).pipe(
    z.url({ protocol: /^https?$/, error: 'Enter an address such as https://eu.picket.example' }),
  ),
  countries: Entries.pipe(z.array(Country)).default([]),
  is_current: z.boolean().default(false).describe('This server is in it'),
});
export type RegionDefinition = z.output<typeof RegionDefinition>;

export const Region = z.object({
  id: Id,
  name: z.string(),
  url: z.string().describe('Where its users sign in'),
  countries: z.array(z.string()),
  is_current: z.boolean(),
  organisations: z.int().describe('How many are pinned to it'),
});
export type Region = z.output<typeof Region>;

export const regionCalls = {
  listRegions: defineCall({
    summary: "The provider's regions",
    method: 'GET',
    path: '/api/v1/user/organizations/regions',
    permission: providerStaff,
    query: Paging,
    reply: pageOf(Region),
  }),
  listCountries: defineCall({
    summary: "A region's countries, or all",
    method: 'GET',
    path: '/api/v1/user/organizations/countries',
    permission: signedIn,
    query: Paging.extend({ region_id: Id.optional(), limit: Paging.shape.limit.default(500) }),
    reply: pageOf(z.object({ code: z.string(), name: z.string() })),
  }),
  createRegion: defineCall({
    summary: 'Add a region',
    method: 'POST',
    path: '/api/v2/provider/regions',
    permission: providerAdmin,
    body: RegionDefinition,
    reply: ById,
  }),
  editRegion: defineCall({
    summary: 'Change a region, or say that this server is in it',
    method: 'PUT',
    path: '/api/v2/provider/regions/{id}',
    permission: providerAdmin,
    params: ById,
    body: RegionDefinition,
    reply: ById,
  }),
  removeRegion: defineCall({
    summary: 'Remove a region that no organisation is pinned to',
    method: 'DELETE',
    path: '/api/v2/provider/regions/{id}',
    permission: providerAdmin,
    params: ById,
    reply: Done,
  }),
};
