import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { SECOND } from '../../src-shared/time/clock.ts';
import { useHost } from '../host/state.ts';
import { useClock } from '../shell/Time.tsx';
import { tellHost } from '../shell/toasts.ts';
import { LockScreen } from './LockScreen.tsx';
import { useUnsentWarning } from './LogOut.tsx';

/** The host decides when it shows, so every window shows it together. */
export function InactivityWarning(): ReactNode {
  const session = useHost('session');
  if (session.phase === 'locked') return <LockScreen />;
  return session.phase === 'warning' ? <Countdown deadline={session.deadline} /> : null;
}

function Countdown({ deadline }: { deadline: number }): ReactNode {
  const seconds = useClock((now) => Math.max(0, Math.ceil((deadline - now) / SECOND)));
  const unsent = useUnsentWarning();
  const left = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  const actions = (
    <>
      <Button text="Log out" onClick={() => tellHost('signOut', null)} />
      <Button
        text="Extend session"
        intent="primary"
        autoFocus
        onClick={() => tellHost('extendSession', null)}
      />
    </>
  );
  return (
    <Dialog
      isOpen
      role="alertdialog"
      icon="time"
      title="Are you still there?"
      isCloseButtonShown={false}
    >
      <DialogBody>
        You will be logged out of every window in <strong className="figure">{left}</strong>.{' '}
        {unsent}
      </DialogBody>
      <DialogFooter actions={actions} />
    </Dialog>
  );
}
