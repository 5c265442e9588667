import { Button } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { isLoopbackName } from '../../src-shared/client/server-url.ts';
import { passwordCalls } from '../../src-shared/sign-in/passwords.ts';
import { apiFor } from '../data/calls.ts';
import { Copyable } from '../forms/Copyable.tsx';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { useHost } from '../host/state.ts';
import { Doorway } from '../workspace/Doorway.tsx';
import { Notice } from './Notice.tsx';

export function ForgotStep({ email, onBack }: { email: string; onBack: () => void }): ReactNode {
  const teamUrl = useHost('team_url');
  const isHere =
    useHost('host') === 'desktop' ? teamUrl === null : isLoopbackName(location.hostname);
  const [sentTo, setSentTo] = useState<string>();
  const form = useForm({
    resolver: zodResolver(passwordCalls.requestPasswordReset.body),
    defaultValues: { email },
  });

  async function send(body: { email: string }): Promise<void> {
    setSentTo(undefined);
    await apiFor(undefined)('requestPasswordReset', { body });
    setSentTo(body.email);
  }

  return (
    <Doorway title="Forgot your password?" subtitle="Picket mails you a link that sets a new one.">
      {sentTo && (
        <Notice intent="success">If {sentTo} has an account, a link is on its way.</Notice>
      )}
      <Form form={form} onSubmit={send}>
        <Field name="email" label="E-mail" type="email" autoComplete="username" autoFocus />
        <Submit text="Send reset link">
          <Button variant="minimal" text="Back" onClick={onBack} />
        </Submit>
      </Form>
      {isHere && (
        <>
          <p className="muted spaced">
            The owner of a workspace on this computer needs no mail. Run this in a terminal, with{' '}
            <code>--data</code> and its folder if it is not the desktop app's:
          </p>
          <Copyable value="picket reset-password" what="the command" />
        </>
      )}
    </Doorway>
  );
}
