import { Callout } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { Link, Navigate, useSearchParams } from 'react-router';
import { Route } from '../../src-shared/host/bridge.ts';
import { SignIn } from '../../src-shared/session/schemas.ts';
import { type SignOutReason, userIdOf } from '../../src-shared/session/state.ts';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { ask } from '../host/bridge.ts';
import { useHost } from '../host/state.ts';
import { Doorway } from '../workspace/Doorway.tsx';

const REASONS: Partial<Record<SignOutReason, string>> = {
  session_timeout: 'Logged out due to inactivity.',
  session_ended: 'Your session has ended. Sign in again.',
  password_expired: 'Your password has expired.',
};

export function LoginPage(): ReactNode {
  const session = useHost('session');
  const server = useHost('server');
  const teamUrl = useHost('team_url');
  const isDesktop = useHost('host') === 'desktop';
  const [params] = useSearchParams();
  const form = useForm({
    resolver: zodResolver(SignIn),
    defaultValues: { email: '', password: '' },
  });

  if (userIdOf(session))
    return <Navigate replace to={Route.safeParse(params.get('redirectTo')).data ?? '/overview'} />;
  if (server.phase === 'ready' && server.workspace.state !== 'ready')
    return <Navigate replace to="/welcome" />;

  const reason = session.phase === 'signed-out' && session.reason && REASONS[session.reason];
  const where = teamUrl ? new URL(teamUrl).host : isDesktop ? 'this computer' : location.host;
  return (
    <Doorway title="Sign in" subtitle={`To the workspace on ${where}`}>
      {reason && (
        <Callout className="form-error" intent="warning" compact role="status">
          {reason}
        </Callout>
      )}
      <Form form={form} onSubmit={(values) => ask('signIn', values)}>
        <Field name="email" label="E-mail" type="email" autoComplete="username" autoFocus />
        <Field name="password" label="Password" type="password" autoComplete="current-password" />
        <Submit text="Sign in">
          {isDesktop && <Link to="/welcome">Use another workspace</Link>}
        </Submit>
      </Form>
    </Doorway>
  );
}
