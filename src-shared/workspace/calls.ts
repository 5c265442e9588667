import { z } from 'zod';
import { defineCall, Id } from '../contract/call.ts';
import { anyone, launcher } from '../contract/permissions.ts';
import { Email, NewPassword, PersonName } from '../members/member.ts';
import { OrganisationName } from '../organisations/organisation.ts';
import { Delivery, Grant, SessionPolicy } from '../session/schemas.ts';

export const WorkspaceInfo = z.object({
  id: Id,
  product: z.literal('picket'),
  version: z.string(),
  state: z.enum(['empty', 'sample', 'ready']).describe('`ready` once it has a real owner'),
});
export type WorkspaceInfo = z.output<typeof WorkspaceInfo>;

export const WorkspaceSetUp = z.object({
  organisation: OrganisationName,
  email: Email,
  password: NewPassword,
  first_name: PersonName.default(''),
  second_name: PersonName.default(''),
  inactivity_interval: SessionPolicy.shape.inactivity_interval.optional(),
});
export type WorkspaceSetUp = z.output<typeof WorkspaceSetUp>;

export const workspaceCalls = {
  getWorkspace: defineCall({
    summary: 'Which server this is, and whether it has been set up',
    method: 'GET',
    path: '/api/v2/workspace',
    permission: anyone,
    reply: WorkspaceInfo,
  }),
};

/** Both stop working once the workspace has an owner. */
export const launcherCalls = {
  setUpWorkspace: defineCall({
    summary: 'Create the first organisation and its owner',
    method: 'POST',
    path: '/api/v2/workspace',
    permission: launcher,
    body: WorkspaceSetUp.extend({ issue_api_token: z.boolean().default(false) }),
    reply: z.object({ org_id: Id, user_id: Id, api_token: z.string().nullable() }),
  }),
  enterSample: defineCall({
    summary: 'Sign in to the sample organisation, creating it if need be',
    method: 'POST',
    path: '/api/v2/workspace/sample',
    permission: launcher,
    body: z.object({ delivery: Delivery.default('bearer') }),
    reply: Grant,
  }),
};
