import { NonIdealState } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Link, Navigate, Outlet, useLocation, useSearchParams } from 'react-router';
import type { SessionInfo } from '../../src-shared/session/schemas.ts';
import { userIdOf } from '../../src-shared/session/state.ts';
import { callQuery } from '../data/calls.ts';
import { useHost } from '../host/state.ts';
import { NotLoaded } from '../shell/States.tsx';
import { CurrentContext } from './current.ts';

/** Lets only a signed-in user through. The login page brings them back to the same view. */
export function SignedIn(): ReactNode {
  const userId = userIdOf(useHost('session'));
  const { pathname, search } = useLocation();
  if (userId) return <WithSession key={userId} />;
  return (
    <Navigate
      replace
      to={`/login?${new URLSearchParams({ redirectTo: pathname + search }).toString()}`}
    />
  );
}

function WithSession(): ReactNode {
  const query = useQuery(callQuery(undefined, 'getSession', {}));
  return query.data ? (
    <InOrganisation session={query.data} />
  ) : (
    <NotLoaded query={query} what="your session" />
  );
}

/** The route names the window's organisation. A link that leaves it out stays in the same one. */
function InOrganisation({ session }: { session: SessionInfo }): ReactNode {
  const [params, setParams] = useSearchParams();
  const { pathname } = useLocation();
  const named = params.get('org');
  const [remembered, remember] = useState(session.org_id);
  const orgId = named ?? remembered;
  const membership = session.user.organization_user_roles_map.find((it) => it.org_id === orgId);
  if (membership && orgId !== remembered) remember(orgId);

  const isRedirecting = pathname === '/' || pathname === '/overview';
  useEffect(() => {
    if (named || !orgId || isRedirecting) return;
    setParams((others) => new URLSearchParams([['org', orgId], ...others]), { replace: true });
  }, [named, orgId, isRedirecting, setParams]);

  const current = useMemo(() => membership && { session, membership }, [session, membership]);
  if (!current) {
    const action = session.org_id ? (
      <Link to={`/incidents?org=${session.org_id}`}>Go to your own organisation</Link>
    ) : undefined;
    return (
      <NonIdealState icon="lock" title="You have no access to this organisation" action={action} />
    );
  }
  return (
    <CurrentContext key={orgId} value={current}>
      <Outlet />
    </CurrentContext>
  );
}
