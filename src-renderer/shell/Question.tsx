import { Alert, type AlertProps } from '@blueprintjs/core';
import { type ReactNode, useId } from 'react';

/** Blueprint's alert, named by its own words. Otherwise a screen reader announces it with none. */
export function Question({ children, ...alert }: Omit<AlertProps, 'isOpen'>): ReactNode {
  const id = useId();
  return (
    <Alert {...alert} isOpen canEscapeKeyCancel aria-labelledby={id}>
      <div id={id}>{children}</div>
    </Alert>
  );
}
