import { Callout } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { Navigate, useNavigate } from 'react-router';
import { SavedServers } from '../desktop/SavedServers.tsx';
import { ask } from '../host/bridge.ts';
import { useHost } from '../host/state.ts';
import { toastError } from '../shell/toasts.ts';
import { ConnectForm } from './ConnectForm.tsx';
import { Doorway } from './Doorway.tsx';
import { SetUpForm } from './SetUpForm.tsx';
import { Way } from './Way.tsx';

/** First run, and later the way to another workspace. */
export function WelcomePage(): ReactNode {
  const server = useHost('server');
  const teamUrl = useHost('team_url');
  const isDesktop = useHost('host') === 'desktop';
  const [step, setStep] = useState<'choose' | 'set-up' | 'connect'>('choose');
  const navigate = useNavigate();
  if (server.phase !== 'ready') return null;

  const enter = (): void => void navigate('/');
  const explore = (): void =>
    void ask('enterSample', null).then(
      () => navigate('/incidents'),
      (error: unknown) => toastError('That did not work', error),
    );
  if (step === 'set-up') return <SetUpForm onBack={() => setStep('choose')} onDone={enter} />;
  if (step === 'connect') return <ConnectForm onBack={() => setStep('choose')} onDone={enter} />;
  const hasOwner = server.workspace.state === 'ready';
  if (hasOwner && !isDesktop) return <Navigate replace to="/" />;
  const canSetUp = !hasOwner && server.can_set_up;

  return (
    <Doorway title="Welcome to Picket" subtitle="Triage the threats outside your organisation.">
      {!hasOwner && !canSetUp && (
        <Callout className="form-error" intent="warning">
          This server has no owner yet. Open the link that it printed when it started, or run{' '}
          <code>picket init</code> on it.
        </Callout>
      )}
      {canSetUp && (
        <Way
          icon="desktop"
          name="Create a local workspace"
          detail="For one analyst. Everything stays on this computer."
          onClick={() => setStep('set-up')}
        />
      )}
      {hasOwner && (
        <Way
          icon="log-in"
          name="Sign in"
          detail={teamUrl ?? 'To the workspace on this computer.'}
          onClick={enter}
        />
      )}
      <SavedServers />
      {isDesktop && (
        <Way
          icon="people"
          name="Connect to a team server"
          detail="Work in a queue that you share with others."
          onClick={() => setStep('connect')}
        />
      )}
      {canSetUp && (
        <Way
          icon="lab-test"
          name="Explore sample data"
          detail="A fictional bank's week of findings. No account needed."
          onClick={explore}
        />
      )}
    </Doorway>
  );
}
