import type { ReactNode } from 'react';
import { Field } from '../forms/Form.tsx';

/** The login that Picket uses at another server. Its password is never sent back. */
export function LoginFields({ hasPassword }: { hasPassword: boolean }): ReactNode {
  return (
    <div className="side-by-side">
      <Field name="username" label="User name" autoComplete="off" placeholder="None" />
      <Field
        name="password"
        label="Password"
        type="password"
        autoComplete="new-password"
        placeholder={hasPassword ? 'Stored; type to replace it' : undefined}
      />
    </div>
  );
}
