import './sign-in.css';
import { Callout, type Intent } from '@blueprintjs/core';
import type { ReactNode } from 'react';

/** A line above a form. */
export function Notice({ intent, children }: { intent: Intent; children: ReactNode }): ReactNode {
  return (
    <Callout
      className="form-error"
      intent={intent}
      compact
      role={intent === 'danger' ? 'alert' : 'status'}
    >
      {children}
    </Callout>
  );
}
