import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';

export interface PaneActions {
  onOpenWindow?: () => void;
  onClose?: () => void;
}

/** The top line of an open record. In a window of its own it has neither button. */
export function PaneBar({
  children,
  onOpenWindow,
  onClose,
}: PaneActions & { children: ReactNode }): ReactNode {
  const look = { variant: 'minimal', size: 'small' } as const;
  return (
    <div className="row pane-bar">
      {children}
      <span className="grow" />
      {onOpenWindow && (
        <Button
          {...look}
          icon="share"
          aria-label="Open in a window"
          title="Open in a window (Shift+Enter)"
          onClick={onOpenWindow}
        />
      )}
      {onClose && (
        <Button {...look} icon="cross" aria-label="Close" title="Close (Esc)" onClick={onClose} />
      )}
    </div>
  );
}
