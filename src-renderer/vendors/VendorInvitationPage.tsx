import { Button } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { Link, useLocation, useNavigate } from 'react-router';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { userIdOf } from '../../src-shared/session/state.ts';
import { Rejection } from '../../src-shared/vendors/portal-calls.ts';
import { VENDOR_PORTAL } from '../../src-shared/vendors/paths.ts';
import { apiFor, callQuery } from '../data/calls.ts';
import { TextField } from '../forms/fields.tsx';
import { Form, Submit } from '../forms/Form.tsx';
import { useHost } from '../host/state.ts';
import { NewAccountForm } from '../invitations/InvitationPage.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { tellHost } from '../shell/toasts.ts';
import { Notice } from '../sign-in/Notice.tsx';
import { Doorway } from '../workspace/Doorway.tsx';

/** The token waits here during a sign-in. In `redirectTo` it would reach a server's log. */
const WAITING = 'vendor-invitation';

const api = apiFor(undefined);

export function VendorInvitationPage(): ReactNode {
  const token = useLocation().hash.slice(1) || (sessionStorage.getItem(WAITING) ?? 'none');
  const navigate = useNavigate();
  const [stage, setStage] = useState<'accepting' | 'declining' | 'declined'>('accepting');
  const query = useQuery({
    ...callQuery(undefined, 'lookAtVendorInvitation', { body: { token } }),
    meta: {},
  });
  if (stage === 'declined')
    return <Doorway title="You have declined">Your reason has been passed on.</Doorway>;
  if (hasCode(query.error, 'link_expired', 'invalid')) {
    return (
      <Doorway title="This Page Has Expired" subtitle={query.error.message}>
        <Link to={VENDOR_PORTAL}>Sign in to the vendor portal</Link>
      </Doorway>
    );
  }
  if (!query.data) return <NotLoaded query={query} what="the invitation" />;

  const { email, has_account, vendor, client } = query.data;
  function onJoined(): void {
    sessionStorage.removeItem(WAITING);
    void navigate(VENDOR_PORTAL, { replace: true });
  }
  const decline = (
    <Button variant="minimal" text="Decline…" onClick={() => setStage('declining')} />
  );
  return (
    <Doorway
      title="Vendor portal"
      subtitle={`${client} invites ${email} to see and answer what its security checks found at ${vendor}.`}
    >
      {stage === 'declining' ? (
        <Decline
          token={token}
          onDone={() => setStage('declined')}
          onBack={() => setStage('accepting')}
        />
      ) : has_account ? (
        <Accept token={token} onJoined={onJoined}>
          {decline}
        </Accept>
      ) : (
        <NewAccountForm
          email={email}
          onCreate={(account) => api('joinAsVendor', { body: { token, ...account } })}
          onSignedIn={onJoined}
        >
          {decline}
        </NewAccountForm>
      )}
    </Doorway>
  );
}

function Accept(props: { token: string; onJoined: () => void; children: ReactNode }): ReactNode {
  const { token, onJoined, children } = props;
  const isSignedIn = userIdOf(useHost('session')) !== null;
  const navigate = useNavigate();
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => api('acceptVendorInvitation', { body: { token } }),
    onSuccess: onJoined,
  });
  function signIn(): void {
    sessionStorage.setItem(WAITING, token);
    void navigate('/login?redirectTo=/vendor-invitation');
  }
  return (
    <>
      {error && <Notice intent="danger">{error.message}</Notice>}
      <div className="row">
        {children}
        {isSignedIn && (
          <Button variant="minimal" text="Log out" onClick={() => tellHost('signOut', null)} />
        )}
        <span className="grow" />
        <Button
          intent="primary"
          text={isSignedIn ? 'Accept' : 'Sign in to accept'}
          loading={isPending}
          onClick={isSignedIn ? () => mutate() : signIn}
        />
      </div>
    </>
  );
}

function Decline(props: { token: string; onDone: () => void; onBack: () => void }): ReactNode {
  const { token, onDone, onBack } = props;
  const form = useForm({ resolver: zodResolver(Rejection), defaultValues: { reason: '' } });
  return (
    <Form
      form={form}
      onSubmit={({ reason }) =>
        api('rejectVendorInvitation', { body: { token, reason } }).then(onDone)
      }
    >
      <TextField name="reason" label="Reason" rows={3} />
      <Submit text="Decline">
        <Button variant="minimal" text="Back" onClick={onBack} />
      </Submit>
    </Form>
  );
}
