import { type ReactNode, useEffect, useState } from 'react';
import { Link, Navigate, useLocation } from 'react-router';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { Skeleton } from '../shell/States.tsx';
import { Doorway } from '../workspace/Doorway.tsx';
import { Notice } from './Notice.tsx';
import { arrive, departedFrom } from './sso-trip.ts';

/** Where a browser's tab comes back from an identity provider. */
export function SsoReturnPage(): ReactNode {
  const code = new URLSearchParams(useLocation().hash.slice(1)).get('code');
  const [from] = useState(departedFrom);
  const [outcome, setOutcome] = useState<{ failure?: string }>();
  useEffect(() => {
    arrive(code).then(
      () => setOutcome({}),
      (error: unknown) => setOutcome({ failure: messageOf(error) }),
    );
  }, [code]);

  if (outcome && !outcome.failure) return <Navigate replace to={from} />;
  return (
    <Doorway title="Single sign-on">
      {outcome ? (
        <>
          <Notice intent="danger">{outcome.failure}</Notice>
          <Link replace to={from}>
            Go back
          </Link>
        </>
      ) : (
        <Skeleton lines={2} />
      )}
    </Doorway>
  );
}
