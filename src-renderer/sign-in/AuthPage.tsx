import { type ReactNode, useEffect, useState } from 'react';
import { Navigate, useSearchParams } from 'react-router';
import { bridge } from '../host/bridge.ts';
import { Skeleton } from '../shell/States.tsx';
import { Doorway } from '../workspace/Doorway.tsx';
import { destinationOf } from './destination.ts';

/** Refetches the token and goes on. If that fails, the target itself asks for a sign-in. */
export function AuthPage(): ReactNode {
  const [params] = useSearchParams();
  const [isDone, setDone] = useState(false);
  useEffect(() => void bridge.invoke('refetchToken', null).then(() => setDone(true)), []);
  if (isDone) return <Navigate replace to={destinationOf(params.get('redirectTo')) ?? '/'} />;
  return (
    <Doorway title="Checking your session">
      <Skeleton lines={2} />
    </Doorway>
  );
}
