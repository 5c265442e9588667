import '../sign-in/sign-in.css';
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
import { Doorway } from '../workspace/Doorway.tsx';
import { useUnsentWarning } from './LogOut.tsx';

// A native modal covers toasts and overlays, and makes all that is under it inert.
const cover = (dialog: HTMLDialogElement | null): void => {
  if (dialog && !dialog.open) dialog.showModal();
};

/** Lies over the window, which keeps what it had loaded and what was typed. */
export function LockScreen(): ReactNode {
  const unsent = useUnsentWarning();
  const user = queryClient.getQueryData<SessionInfo>(
    callQuery(undefined, 'getSession', {}).queryKey,
  )?.user;
  const form = useForm({
    resolver: zodResolver(SIGN_IN_CHANNELS.unlock),
    defaultValues: { password: '' },
  });
  return (
    <dialog
      ref={cover}
      className="lock-screen"
      aria-label="Picket is locked"
      onClose={({ currentTarget }) => cover(currentTarget)}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === 'Escape') event.preventDefault();
      }}
    >
      <Doorway
        title="Picket is locked"
        subtitle="You were away, and the server cannot be reached. Your windows are as you left them."
      >
        <Form form={form} onSubmit={(values) => ask('unlock', values)}>
          <Field
            name="password"
            label="Password"
            type="password"
            autoComplete="current-password"
            help={user && `For ${user.email}`}
          />
          {unsent && <p className="muted">{unsent}</p>}
          <Submit text="Unlock">
            <Button variant="minimal" text="Log out" onClick={() => tellHost('signOut', null)} />
          </Submit>
        </Form>
      </Doorway>
    </dialog>
  );
}
