import { type Context, createContext, use } from 'react';
import type { Membership, SessionInfo } from '../../src-shared/session/schemas.ts';
import { tellHost } from '../shell/toasts.ts';

interface Current {
  session: SessionInfo;
  /** The window's own organisation. Another window may have another. */
  membership: Membership;
}

export const CurrentContext: Context<Current | null> = createContext<Current | null>(null);

function useCurrent(): Current {
  const current = use(CurrentContext);
  if (!current) throw new Error('This belongs inside SignedIn.');
  return current;
}

export const useSession = (): SessionInfo => useCurrent().session;
export const useOrganisation = (): Membership => useCurrent().membership;

/** Why the user cannot change anything here, for a disabled control to say. */
export const useReadOnlyReason = (): string | undefined =>
  useOrganisation().allow_writes ? undefined : 'Your access to this organisation is read-only';

export function useOpenWindow(): (path: string) => void {
  const { org_id } = useOrganisation();
  return (path) => tellHost('openWindow', { route: `${path}?org=${org_id}` });
}
