import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { callQuery } from '../data/calls.ts';
import { CurrentContext, useSession } from '../session/current.ts';
import { NotLoaded } from '../shell/States.tsx';

/** Shows a record of a list that spans customers, with the user's rights in its own organisation. */
export function InCustomer({ orgId, children }: { orgId: string; children: ReactNode }): ReactNode {
  const session = useSession();
  const query = useQuery(
    callQuery(orgId, 'getAccess', { params: { org_id: orgId, uid: session.user.id } }),
  );
  const access = query.isError ? undefined : query.data;
  const current = useMemo(() => access && { session, access }, [session, access]);
  if (!current) return <NotLoaded query={query} what="this customer" />;
  return <CurrentContext value={current}>{children}</CurrentContext>;
}
