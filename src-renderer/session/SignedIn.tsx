import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router';
import { userIdOf } from '../../src-shared/session/state.ts';
import { InOrganisation } from '../access/InOrganisation.tsx';
import { callQuery } from '../data/calls.ts';
import { useHost } from '../host/state.ts';
import { NotLoaded } from '../shell/States.tsx';
import { WorkerNotice } from './WorkerNotice.tsx';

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
    <>
      <InOrganisation session={query.data} />
      <WorkerNotice session={query.data.session} />
    </>
  ) : (
    <NotLoaded query={query} what="your session" />
  );
}
