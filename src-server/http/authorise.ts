import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Id } from '../../src-shared/contract/call.ts';
import type { Permission } from '../../src-shared/contract/permissions.ts';
import { parseOrRefuse, refusal } from '../../src-shared/contract/problem.ts';
import { requireAccess } from '../members/access.ts';
import { type Actor, actorOfToken, actorOfWorkspaceOwner } from '../session/actor.ts';
import { readCookieToken } from '../session/cookies.ts';
import { digestOf } from '../session/secrets.ts';
import { notSignedIn } from '../session/sessions.ts';
import { runCommand } from '../storage/command.ts';
import type { OpenContext, OrgContext, UserContext } from './handler.ts';
import { onceOnly } from './idempotency.ts';

export const OrgInQuery = z.object({
  linked_org_id: Id.optional().describe("The organisation; the token's default when left out"),
});
const OrgInPath = z.object({ org_id: Id.optional() });

export const bearerOf = (request: FastifyRequest): string | null =>
  /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? null;

const holds = (request: FastifyRequest, secret: string): boolean =>
  digestOf(bearerOf(request) ?? '') === digestOf(secret);

/** Every call passes here before its body is read. Gives the context that its handler gets. */
export async function authorise(
  open: OpenContext,
  permission: Permission,
): Promise<OpenContext | UserContext | OrgContext> {
  const { world, request, site } = open;
  switch (permission.kind) {
    case 'anyone':
      return open;
    case 'launcher':
      if (holds(request, site.secrets.setup_secret)) return open;
      throw refusal('unauthenticated', 'Set-up needs the link that Picket printed at its start.');
    case 'signed-in':
      return { ...open, actor: await authenticate(open) };
    case 'provider': {
      const actor = await authenticate(open);
      if (actor.user.is_provider_staff) return { ...open, actor };
      throw refusal('forbidden', 'Only the staff who run this server can do that.');
    }
    case 'read':
    case 'write': {
      const actor = await authenticate(open);
      const orgId = organisationOf(request) ?? actor.defaultOrgId;
      requireAccess(actor.memberships, orgId, permission);
      const who = { orgId, userId: actor.user.id };
      const command: OrgContext['command'] = (work) =>
        runCommand(world, who, (running) => onceOnly(running, request, work));
      return { ...open, ...who, actor, command };
    }
  }
}

function authenticate({ world, request, site }: OpenContext): Promise<Actor> {
  if (holds(request, site.secrets.secret)) return actorOfWorkspaceOwner(world);
  const bearer = bearerOf(request);
  if (bearer) return actorOfToken(world, bearer, null);
  const cookie = readCookieToken(site, request, 'access');
  if (cookie) return actorOfToken(world, ...cookie);
  throw notSignedIn();
}

function organisationOf(request: FastifyRequest): string | undefined {
  const inPath = parseOrRefuse(OrgInPath, request.params).org_id;
  const linked = parseOrRefuse(OrgInQuery, request.query).linked_org_id;
  if (inPath && linked && inPath !== linked) {
    throw refusal('invalid', 'The path and linked_org_id name different organisations.');
  }
  return inPath ?? linked;
}
