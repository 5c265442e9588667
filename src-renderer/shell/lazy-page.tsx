import { NonIdealState } from '@blueprintjs/core';
import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { userIdOf } from '../../src-shared/session/state.ts';
import { useHost } from '../host/state.ts';
import { Failure, Skeleton } from './States.tsx';

/** A failure offers to reload, which would cost a browser the tab while its server is away. */
export function NotFetched({ error }: { error: unknown }): ReactNode {
  const [isLive, isSignedIn] = [useHost('live'), userIdOf(useHost('session')) !== null];
  if (isLive || !isSignedIn) return <Failure error={error} />;
  return (
    <NonIdealState
      icon="error"
      title="This page could not be loaded"
      description="It needs the server, which is not answering."
    />
  );
}

/**
 * A page that is loaded when it is first opened, from a module that exports it by name. React's own
 * `lazy` would either leave the last page up to be clicked, or hold its skeleton for 300 ms.
 */
export function lazyPage<Name extends string>(
  load: () => Promise<NoInfer<Record<Name, ComponentType>>>,
  name: Name,
): ComponentType {
  let loaded: { Page: ComponentType } | null = null;

  return function LazyPage(): ReactNode {
    const [found, setFound] = useState(loaded);
    useEffect(() => {
      if (found) return;
      load().then(
        (module) => setFound((loaded = { Page: module[name] })),
        (error: unknown) => setFound({ Page: () => <NotFetched error={error} /> }),
      );
    }, [found]);
    return found ? <found.Page /> : <Skeleton lines={12} />;
  };
}
