import { Button } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { Link, useLocation } from 'react-router';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { apiFor } from '../data/calls.ts';
import { Form, Submit } from '../forms/Form.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { Doorway } from '../workspace/Doorway.tsx';
import { ForgotStep } from './ForgotStep.tsx';
import { NewPasswordFields, NewPasswordTwice, NO_NEW_PASSWORD } from './new-password.tsx';

export function ResetPasswordPage(): ReactNode {
  const token = new URLSearchParams(useLocation().hash.slice(1)).get('token') ?? '';
  return <Reset key={token} token={token.slice(0, 200)} />;
}

function Reset({ token }: { token: string }): ReactNode {
  const [step, setStep] = useState<'choose' | 'done' | 'expired' | 'request'>('choose');
  const form = useForm({ resolver: zodResolver(NewPasswordTwice), defaultValues: NO_NEW_PASSWORD });
  const link = useQuery({
    queryKey: ['reset link', token],
    queryFn: () => apiFor(undefined)('checkPasswordReset', { body: { token } }),
    enabled: step === 'choose',
  });

  async function reset({ new_password }: { new_password: string }): Promise<void> {
    try {
      await apiFor(undefined)('resetPassword', { body: { token, new_password } });
      setStep('done');
    } catch (error) {
      if (!hasCode(error, 'link_expired')) throw error;
      setStep('expired');
    }
  }

  if (step === 'request') return <ForgotStep email="" onBack={() => setStep('expired')} />;
  if (step === 'done') {
    return (
      <Doorway title="Your password is changed" subtitle="You were signed out everywhere.">
        <Link replace to="/login">
          Sign in
        </Link>
      </Doorway>
    );
  }
  if (step === 'expired' || hasCode(link.error, 'link_expired')) {
    return (
      <Doorway title="This Page Has Expired" subtitle="A reset link works once, for an hour.">
        <div className="row">
          <Link className="grow" to="/login">
            Sign in
          </Link>
          <Button
            intent="primary"
            text="Request New Reset Link"
            onClick={() => setStep('request')}
          />
        </div>
      </Doorway>
    );
  }
  return (
    <Doorway title="Reset Password" subtitle={link.data && `For ${link.data.email}`}>
      {link.data ? (
        <Form form={form} onSubmit={reset}>
          <NewPasswordFields autoFocus />
          <Submit text="Set password" />
        </Form>
      ) : (
        <NotLoaded query={link} what="this link" lines={3} />
      )}
    </Doorway>
  );
}
