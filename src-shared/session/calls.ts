import { z } from 'zod';
import { defineCall, Done, Id } from '../contract/call.ts';
import { anyone, providerAdmin, signedIn } from '../contract/permissions.ts';
import { Delivery, Grant, SessionInfo, SessionMetadata, SessionPolicy, SignIn } from './schemas.ts';

/** The calls that make, keep and end a session. Hosts make them; windows cannot. */
export const tokenCalls = {
  signIn: defineCall({
    summary: 'Sign in with a password',
    method: 'POST',
    path: '/api/auth/login',
    permission: anyone,
    body: SignIn.extend({ delivery: Delivery.default('bearer') }),
    reply: Grant,
    requestsPerMinute: 60,
  }),
  refreshSession: defineCall({
    summary: 'Trade a refresh token, or its cookie, for new tokens',
    method: 'POST',
    path: '/api/auth/refresh',
    permission: anyone,
    body: z.object({ refresh_token: z.string().max(200).nullish() }),
    reply: Grant,
  }),
  sendHeartbeat: defineCall({
    summary: 'Say how long the user has been idle, which keeps the session alive',
    method: 'POST',
    path: '/api/auth/heartbeat',
    permission: signedIn,
    body: z.object({ idle_ms: z.int().min(0).default(0) }),
    reply: SessionMetadata,
  }),
  signOut: defineCall({
    summary: 'End the session',
    method: 'POST',
    path: '/api/auth/logout',
    permission: signedIn,
    body: z.object({
      timed_out: z.boolean().default(false).describe('Keeps the watch token good'),
    }),
    reply: Done,
  }),
  countNewP0s: defineCall({
    summary: "How many P0 incidents have arrived since a session's last activity",
    method: 'POST',
    path: '/api/v2/p0-watch',
    permission: anyone,
    body: z.object({ watch_token: z.string().max(200) }),
    reply: z.object({ count: z.int() }),
  }),
};

export const sessionCalls = {
  getSession: defineCall({
    summary: 'The signed-in user, their organisations and the timing of the session',
    method: 'GET',
    path: '/api/auth/session',
    permission: signedIn,
    reply: SessionInfo,
  }),
  setDefaultOrganisation: defineCall({
    summary: "Change the token's default organisation",
    method: 'POST',
    path: '/api/org/set-org',
    permission: signedIn,
    body: z.object({ org: Id }),
    reply: Done,
  }),
  resetDefaultOrganisation: defineCall({
    summary: "Go back to the user's first organisation as the default",
    method: 'POST',
    path: '/api/org/reset-org',
    permission: signedIn,
    reply: Done,
  }),
  setSessionPolicy: defineCall({
    summary: 'Change the inactivity times and flags of every session on this server',
    method: 'PUT',
    path: '/api/v2/session-policy',
    permission: providerAdmin,
    body: SessionPolicy.partial(),
    reply: SessionPolicy,
  }),
};
