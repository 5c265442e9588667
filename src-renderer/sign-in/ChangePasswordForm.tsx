import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { CurrentPassword } from '../../src-shared/sign-in/passwords.ts';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { NewPasswordFields, NewPasswordTwice, NO_NEW_PASSWORD } from './new-password.tsx';

const Typed = NewPasswordTwice.safeExtend({ current_password: CurrentPassword });

export type PasswordChange = Record<'current_password' | 'new_password', string>;

interface Props {
  /** What its button says. */
  action: string;
  autoFocus?: boolean;
  onSubmit: (change: PasswordChange) => Promise<unknown>;
}

export function ChangePasswordForm({ action, autoFocus, onSubmit }: Props): ReactNode {
  const form = useForm({
    resolver: zodResolver(Typed),
    defaultValues: { current_password: '', ...NO_NEW_PASSWORD },
  });
  return (
    <Form
      form={form}
      onSubmit={({ current_password, new_password }) =>
        onSubmit({ current_password, new_password })
      }
    >
      <Field
        name="current_password"
        label="Current password"
        type="password"
        autoComplete="current-password"
        autoFocus={autoFocus}
      />
      <div className="side-by-side">
        <NewPasswordFields />
      </div>
      <Submit text={action} />
    </Form>
  );
}
