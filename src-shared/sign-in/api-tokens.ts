import { z } from 'zod';
import { ById, defineCall, Done, Id, Instant, text } from '../contract/call.ts';
import { pageOf, Paging } from '../contract/lists.ts';
import { MenuKey, signedIn, write } from '../contract/permissions.ts';
import { InOrganisation } from '../organisations/organisation.ts';

export const EXPIRY_WARNING_DAYS = 30;

export const TokenRights = z.partialRecord(MenuKey, z.enum(['read', 'write']));
export type TokenRights = z.output<typeof TokenRights>;

export const ApiToken = z.object({
  id: Id,
  name: z.string(),
  user_id: Id,
  user_name: z.string().nullable(),
  org_id: Id.nullable().describe('Null for the token of `picket init`, which is not scoped'),
  org_name: z.string().nullable(),
  rights: z.record(z.string(), z.string()).nullable(),
  created_at: Instant,
  last_used_at: Instant.nullable().describe('To the minute'),
  expires_at: Instant.nullable(),
  state: z.enum(['active', 'expires_soon', 'expires_today', 'expired']),
  days_left: z.int().nullable().describe("By the calendar of the organisation's zone"),
});
export type ApiToken = z.output<typeof ApiToken>;

export const NewApiToken = z.object({
  name: text(100).min(1, 'Say what the token is for'),
  org: Id.describe('It reaches this organisation and its subgroups'),
  rights: TokenRights.refine(
    (rights) => Object.keys(rights).length > 0,
    'Give the token at least one right',
  ).describe('By menu key. Naming any module shuts the token out of the others'),
  expires_in_days: z.int().min(1).max(3650).nullable().default(90),
});
export type NewApiToken = z.output<typeof NewApiToken>;

export const apiTokenCalls = {
  listApiTokens: defineCall({
    summary: 'Your API tokens',
    method: 'GET',
    path: '/api/v2/api-tokens',
    permission: signedIn,
    query: Paging,
    reply: pageOf(ApiToken),
  }),
  createApiToken: defineCall({
    summary: 'Make an API token. It is shown this once, and never has more rights than you',
    method: 'POST',
    path: '/api/v2/api-tokens',
    permission: signedIn,
    body: NewApiToken,
    reply: z.object({ id: Id, token: z.string() }),
  }),
  revokeApiToken: defineCall({
    summary: 'Revoke one of your API tokens',
    method: 'DELETE',
    path: '/api/v2/api-tokens/{id}',
    permission: signedIn,
    params: ById,
    reply: Done,
  }),
  listOrganisationTokens: defineCall({
    summary: "Everyone's API tokens that are scoped to an organisation or its subgroups",
    method: 'GET',
    path: '/api/v2/organisation-tokens/{org_id}',
    permission: write('members'),
    params: InOrganisation,
    query: Paging,
    reply: pageOf(ApiToken),
  }),
  revokeOrganisationToken: defineCall({
    summary: 'Revoke an API token that is scoped to an organisation or its subgroups',
    method: 'DELETE',
    path: '/api/v2/organisation-tokens/{org_id}/{id}',
    permission: write('members'),
    params: InOrganisation.extend(ById.shape),
    reply: Done,
  }),
};
