import { Button } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import type { SessionInfo } from '../../src-shared/session/schemas.ts';
import { SIGN_IN_CHANNELS } from '../../src-shared/sign-in/channels.ts';
import { callQuery } from '../data/calls.ts';
import { queryClient } from '../data/query-client.ts';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { ask } from '../host/bridge.ts';
import { tellHost } from '../shell/toasts.ts';
import { useUnsentWarning } from './LogOut.tsx';

export function UnlockForm(): ReactNode {
  const unsent = useUnsentWarning();
  const user = queryClient.getQueryData<SessionInfo>(
    callQuery(undefined, 'getSession', {}).queryKey,
  )?.user;
  const form = useForm({
    resolver: zodResolver(SIGN_IN_CHANNELS.unlock),
    defaultValues: { password: '' },
  });
  return (
    <Form form={form} onSubmit={(values) => ask('unlock', values)}>
      <Field
        name="password"
        label="Password"
        type="password"
        autoComplete="current-password"
        autoFocus
        help={user && `For ${user.email}`}
      />
      {unsent && <p className="muted">{unsent}</p>}
      <Submit text="Unlock">
        <Button variant="minimal" text="Log out" onClick={() => tellHost('signOut', null)} />
      </Submit>
    </Form>
  );
}
