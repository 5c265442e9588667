import { Button, Callout } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { Link, useLocation, useNavigate } from 'react-router';
import { z } from 'zod';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { NewAccount } from '../../src-shared/invitations/calls.ts';
import { ROLES } from '../../src-shared/members/roles.ts';
import { userIdOf } from '../../src-shared/session/state.ts';
import { Occupation } from '../../src-shared/users/user.ts';
import { apiFor, callQuery } from '../data/calls.ts';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { ask } from '../host/bridge.ts';
import { useHost } from '../host/state.ts';
import { NotLoaded } from '../shell/States.tsx';
import { tellHost } from '../shell/toasts.ts';
import { ChangePasswordForm, type PasswordChange } from '../sign-in/ChangePasswordForm.tsx';
import { NewPasswordFields } from '../sign-in/new-password.tsx';
import { Notice } from '../sign-in/Notice.tsx';
import { JobFields } from '../users/JobFields.tsx';
import { Doorway } from '../workspace/Doorway.tsx';

/** The token waits here during a sign-in. In `redirectTo` it would reach a server's log. */
const WAITING = 'invitation';

const Typed = NewAccount.extend({ ...Occupation.shape, confirm: z.string() }).refine(
  ({ password, confirm }) => password === confirm,
  { path: ['confirm'], message: "Password & confirm password don't match" },
);

interface Invited {
  token: string;
  email: string;
  onJoined: (orgId: string) => void;
}

export function InvitationPage(): ReactNode {
  const token = useLocation().hash.slice(1) || (sessionStorage.getItem(WAITING) ?? 'none');
  const navigate = useNavigate();
  const query = useQuery({
    ...callQuery(undefined, 'lookAtInvitation', { body: { token } }),
    meta: {},
  });
  if (hasCode(query.error, 'link_expired', 'invalid')) {
    return (
      <Doorway title="This Page Has Expired" subtitle={query.error.message}>
        <Link to="/login">Sign in</Link>
      </Doorway>
    );
  }
  if (!query.data) return <NotLoaded query={query} what="the invitation" />;

  const { email, has_account, organisations } = query.data;
  function onJoined(orgId: string): void {
    sessionStorage.removeItem(WAITING);
    void navigate(`/overview?org=${orgId}`, { replace: true });
  }
  const places = organisations.map(({ name, role }) => `${name} (${ROLES[role.name].label})`);
  const Step = has_account ? Accept : Join;
  return (
    <Doorway title="You are invited" subtitle={`${email} is invited to ${places.join(', ')}.`}>
      <Step {...{ token, email, onJoined }} />
    </Doorway>
  );
}

/** The invitation is accepted by now. If this fails, the login page comes next and says why. */
async function signInAfresh(email: string, password: string): Promise<void> {
  await ask('signOut', null)
    .then(() => ask('signIn', { email, password }))
    .catch(() => {});
}

const Join = ({ token, email, onJoined }: Invited): ReactNode => (
  <NewAccountForm
    email={email}
    asksOccupation
    onCreate={(account, occupation) =>
      apiFor(undefined)('joinByInvitation', { body: { token, ...account, ...occupation } })
    }
    onSignedIn={({ org_id }) => onJoined(org_id)}
  />
);

/** Makes an account and signs in with it. The children stand beside its button. */
export function NewAccountForm<Made>(props: {
  email: string;
  asksOccupation?: true;
  onCreate: (account: z.output<typeof NewAccount>, occupation: Occupation) => Promise<Made>;
  onSignedIn: (made: Made) => void;
  children?: ReactNode;
}): ReactNode {
  const form = useForm({
    resolver: zodResolver(Typed),
    defaultValues: { first_name: '', second_name: '', password: '', confirm: '' },
  });
  async function join(account: z.output<typeof Typed>): Promise<void> {
    const made = await props.onCreate(NewAccount.parse(account), Occupation.parse(account));
    await signInAfresh(props.email, account.password);
    props.onSignedIn(made);
  }
  return (
    <Form form={form} onSubmit={join}>
      <div className="side-by-side">
        <Field name="first_name" label="First name" autoComplete="given-name" autoFocus />
        <Field name="second_name" label="Last name" autoComplete="family-name" />
      </div>
      {props.asksOccupation && <JobFields />}
      <NewPasswordFields name="password" label="Password" />
      <Submit text="Create account">{props.children}</Submit>
    </Form>
  );
}

function Accept({ token, email, onJoined }: Invited): ReactNode {
  const isSignedIn = userIdOf(useHost('session')) !== null;
  const navigate = useNavigate();
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => apiFor(undefined)('acceptInvitation', { body: { token } }),
    onSuccess: ({ org_id }) => onJoined(org_id),
  });
  function signIn(): void {
    sessionStorage.setItem(WAITING, token);
    void navigate('/login?redirectTo=/invitation');
  }
  async function acceptWith(change: PasswordChange): Promise<void> {
    const { org_id } = await apiFor(undefined)('acceptInvitation', { body: { token, ...change } });
    await signInAfresh(email, change.new_password);
    onJoined(org_id);
  }
  if (!isSignedIn)
    return <Button fill intent="primary" text="Sign in to accept" onClick={signIn} />;
  if (hasCode(error, 'new_password_required'))
    return (
      <>
        <Notice intent="primary">{error.message}</Notice>
        <ChangePasswordForm autoFocus action="Accept" onSubmit={acceptWith} />
      </>
    );
  return (
    <>
      {error && (
        <Callout className="form-error" intent="danger" compact role="alert">
          {error.message}
        </Callout>
      )}
      <div className="row spread">
        <Button variant="minimal" text="Log out" onClick={() => tellHost('signOut', null)} />
        <Button intent="primary" text="Accept" loading={isPending} onClick={() => mutate()} />
      </div>
    </>
  );
}
