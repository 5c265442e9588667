import { type Context, createContext, use } from 'react';
import type { Access } from '../../src-shared/access/access.ts';
import { refusalOf } from '../../src-shared/access/rights.ts';
import type { Permission } from '../../src-shared/contract/permissions.ts';
import { refusal, type Refusal } from '../../src-shared/contract/problem.ts';
import type { SessionInfo } from '../../src-shared/session/schemas.ts';
import { tellHost } from '../shell/toasts.ts';

export interface Current {
  session: SessionInfo;
  /** In the window's own organisation. Another window may have another. */
  access: Access;
}

export const CurrentContext: Context<Current | null> = createContext<Current | null>(null);

export function useCurrent(): Current {
  const current = use(CurrentContext);
  if (!current) throw new Error('This belongs inside SignedIn.');
  return current;
}

export const useSession = (): SessionInfo => useCurrent().session;
export const useOrganisation = (): Access => useCurrent().access;

/** What the server would answer a call with this permission, if it would refuse it. */
export function refusalFor({ session, access }: Current, permission: Permission): Refusal | null {
  if ('menu' in permission) return refusalOf(access, permission);
  const { is_provider_staff, provider_roles } = session.user;
  const isRefused =
    (permission.kind === 'provider-staff' && !is_provider_staff) ||
    (permission.kind === 'provider-admin' && !provider_roles.includes('admin'));
  if (!isRefused) return null;
  const who = is_provider_staff ? 'a provider admin' : 'the staff who run this server';
  return refusal('forbidden', `Only ${who} can do that.`);
}

/** Why the user lacks one of these permissions, for a disabled control to say. */
export function useWhyNot(...permissions: Permission[]): string | undefined {
  const current = useCurrent();
  const refused = permissions.map((permission) => refusalFor(current, permission)).find(Boolean);
  // That message speaks of the page, which the user is on.
  return refused?.problem.code === 'no_page_access'
    ? 'Your access to this organisation does not include this.'
    : refused?.message;
}

/** A route that names its organisation. One that does already stays as it is. */
export const routeIn = (orgId: string, path: string): string =>
  /[?&]org=/.test(path) ? path : `${path}${path.includes('?') ? '&' : '?'}org=${orgId}`;

export function useOpenWindow(): (path: string) => void {
  const { org_id } = useOrganisation();
  return (path) => tellHost('openWindow', { route: routeIn(org_id, path) });
}
