import { NonIdealState } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { routeIn, useOrganisation } from '../session/current.ts';
import { PageTitle } from '../shell/States.tsx';

/** In a vendor's or a peer's organisation, says why there is no Nexus. */
export function OwnRiskOnly({ children }: { children: ReactNode }): ReactNode {
  const { watched } = useOrganisation();
  if (!watched) return children;
  return (
    <>
      <PageTitle>Nexus</PageTitle>
      <NonIdealState
        icon="lock"
        title={`Risk quantification is unavailable for a ${watched.kind}`}
        description="Nexus prices an organisation's own incidents."
        action={<Link to={routeIn(watched.by, '/nexus')}>Open Nexus in {watched.by_name}</Link>}
      />
    </>
  );
}
