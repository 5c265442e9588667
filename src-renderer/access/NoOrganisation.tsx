import { Button, type IconName, NonIdealState } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { Navigate, useNavigate } from 'react-router';
import type { Refusal } from '../../src-shared/contract/problem.ts';
import type { SessionInfo } from '../../src-shared/session/schemas.ts';
import { SECOND } from '../../src-shared/time/clock.ts';
import { VENDOR_PORTAL } from '../../src-shared/vendors/paths.ts';
import { callQuery } from '../data/calls.ts';
import { PageTitle } from '../shell/States.tsx';
import { copyText, tellHost } from '../shell/toasts.ts';

const REDIRECT_SECONDS = 5;

const HEADINGS: Record<string, { icon: IconName; title: string }> = {
  org_archived: { icon: 'archive', title: 'Archived organisation' },
  region_restricted: { icon: 'globe', title: 'This organisation is in another region' },
  login_method_restricted: { icon: 'key', title: 'Login method restricted' },
};

interface Props {
  session: SessionInfo;
  orgId: string | undefined;
  refused: Refusal | null;
}

/** The 403 screen for a whole organisation. With nothing to explain, it moves on to the user's own. */
export function NoOrganisation({ session, orgId, refused }: Props): ReactNode {
  const navigate = useNavigate();
  const heading = HEADINGS[refused?.problem.code ?? ''];
  const others = session.user.organization_user_roles_map.filter((it) => it.org_id !== orgId);
  const home = others.find((it) => it.org_id === session.org_id) ?? others[0];
  const url = refused?.problem.fields.url;
  const portals = useQuery({ ...callQuery(undefined, 'listPortals', {}), enabled: !home });
  if (!home && portals.data?.items.length) return <Navigate replace to={VENDOR_PORTAL} />;
  const description = heading ? (
    refused?.message
  ) : home ? (
    <Redirect to={`/overview?org=${home.org_id}`} name={home.organization.name} />
  ) : (
    'Ask one of its admins to invite you.'
  );
  return (
    <main className="column">
      <PageTitle>No access</PageTitle>
      <NonIdealState
        icon={heading?.icon ?? 'lock'}
        title={heading?.title ?? 'You have no access to this organisation'}
        description={description}
      >
        <div className="row wrap">
          {url && <Button text="Copy the address" onClick={() => copyText(url, 'the address')} />}
          {(heading ? others.slice(0, 5) : home ? [home] : []).map(({ org_id, organization }) => (
            <Button
              key={org_id}
              text={`Go to ${organization.name}`}
              onClick={() => void navigate(`/overview?org=${org_id}`)}
            />
          ))}
          <Button variant="minimal" text="Log out" onClick={() => tellHost('signOut', null)} />
        </div>
      </NonIdealState>
    </main>
  );
}

function Redirect({ to, name }: { to: string; name: string }): ReactNode {
  const [left, setLeft] = useState(REDIRECT_SECONDS);
  useEffect(() => {
    const timer = setInterval(() => setLeft((seconds) => seconds - 1), SECOND);
    return () => clearInterval(timer);
  }, []);
  return left > 0 ? `Taking you to ${name} in ${left} s.` : <Navigate replace to={to} />;
}
