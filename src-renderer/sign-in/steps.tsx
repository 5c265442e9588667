import { Button } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { SignIn } from '../../src-shared/session/schemas.ts';
import { Code } from '../../src-shared/sign-in/second-factor.ts';
import { SsoLookUp } from '../../src-shared/sign-in/sso.ts';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { toast } from '../shell/toasts.ts';
import { Doorway } from '../workspace/Doorway.tsx';
import { NewPasswordFields, NewPasswordTwice, NO_NEW_PASSWORD } from './new-password.tsx';
import { Notice } from './Notice.tsx';
import { travel } from './sso-trip.ts';
import { AwayDialog } from './TripButton.tsx';

export const Credentials = SignIn.pick({ email: true, password: true });

export function CredentialFields({
  passwordLabel = 'Password',
}: {
  passwordLabel?: string;
}): ReactNode {
  return (
    <>
      <Field name="email" label="E-mail" type="email" autoComplete="username" autoFocus />
      <Field
        name="password"
        label={passwordLabel}
        type="password"
        autoComplete="current-password"
      />
    </>
  );
}

interface StepProps {
  /** What the server said when it asked for this step. */
  message: string;
  onSubmit: (request: SignIn) => Promise<void>;
  onBack: () => void;
}

const TypedCode = z.object({ code: Code });

export function CodeStep({
  message,
  known,
  isMailed,
  onSubmit,
  onBack,
}: StepProps & { known: SignIn; isMailed: boolean }): ReactNode {
  const form = useForm({ resolver: zodResolver(TypedCode), defaultValues: { code: '' } });
  const resend = (): void =>
    void onSubmit(known).then(
      () => toast('info', 'Use the latest code. Picket sends at most one every 30 seconds'),
      (error: unknown) => form.setError('root', { message: messageOf(error) }),
    );
  return (
    <Doorway title="Two-factor authentication" subtitle={message}>
      <Form form={form} onSubmit={({ code }) => onSubmit({ ...known, code })}>
        <Field
          name="code"
          label="Code"
          autoComplete="one-time-code"
          help="A recovery code works here too."
          autoFocus
        />
        <Submit text="Verify">
          <Button variant="minimal" text="Back" onClick={onBack} />
          {isMailed && <Button variant="minimal" text="Send a new code" onClick={resend} />}
        </Submit>
      </Form>
    </Doorway>
  );
}

const Renewal = NewPasswordTwice.safeExtend(Credentials.shape);

/** Without `known`, the password expired during a session, and the old one is asked for too. */
export function ExpiredStep({
  message,
  known,
  onSubmit,
  onBack,
}: StepProps & { known: SignIn | undefined }): ReactNode {
  const form = useForm({
    resolver: zodResolver(Renewal),
    defaultValues: {
      email: known?.email ?? '',
      password: known?.password ?? '',
      ...NO_NEW_PASSWORD,
    },
  });
  return (
    <Doorway title="Choose a new password">
      <Notice intent="warning">{message}</Notice>
      <Form
        form={form}
        onSubmit={({ email, password, new_password }) =>
          onSubmit({ email, password, new_password })
        }
      >
        {!known && <CredentialFields passwordLabel="Expired password" />}
        <NewPasswordFields autoFocus={known !== undefined} />
        <Submit text="Change and sign in">
          <Button variant="minimal" text="Back" onClick={onBack} />
        </Submit>
      </Form>
    </Doorway>
  );
}

const REMEMBERED_NAME = 'sso-name';

interface SsoStepProps {
  name: string;
  /** Set when a password was refused because the organisation takes single sign-on only. */
  message?: string;
  ticket?: string | undefined;
  onBack: () => void;
}

export function SsoStep({ name, message, ticket, onBack }: SsoStepProps): ReactNode {
  const form = useForm({
    resolver: zodResolver(SsoLookUp),
    defaultValues: { name: name || (localStorage.getItem(REMEMBERED_NAME) ?? '') },
  });

  async function go(typed: { name: string }): Promise<void> {
    localStorage.setItem(REMEMBERED_NAME, typed.name);
    await travel({ purpose: 'sign-in', name: typed.name, link_ticket: ticket }).catch(
      (error: unknown) => {
        if (!hasCode(error, 'cancelled')) throw error;
      },
    );
  }

  return (
    <Doorway title="Single sign-on" subtitle="Through your organisation's identity provider">
      {message && (
        <Notice intent="warning">
          {message} {ticket && 'The identity that you sign in with next is linked to your account.'}
        </Notice>
      )}
      <Form form={form} onSubmit={go}>
        <Field name="name" label="Work e-mail or sign-in name" autoComplete="username" autoFocus />
        <Submit text="Continue">
          <Button variant="minimal" text="Back" onClick={onBack} />
        </Submit>
      </Form>
      <AwayDialog isAway={form.formState.isSubmitting} />
    </Doorway>
  );
}
