import { Button, Classes, NonIdealState } from '@blueprintjs/core';
import { type Context, createContext, type ReactNode, use, useEffect } from 'react';
import { Link, useRouteError } from 'react-router';
import { describeFailure } from '../data/failures.ts';
import { CurrentContext } from '../session/current.ts';

/** The name that the portal's configuration gives the page, in place of its own. */
export const PageName: Context<string | undefined> = createContext<string | undefined>(undefined);

/** It names the customer, so that the window is known for theirs in the system's list of windows. */
export function PageTitle({ children }: { children: string }): ReactNode {
  const parts = [use(PageName) ?? children, use(CurrentContext)?.access.organization.name];
  return <title>{`${parts.filter(Boolean).join(' · ')} | Picket`}</title>;
}

export const NoSuchPage = (): ReactNode => (
  <>
    <PageTitle>No such page</PageTitle>
    <NonIdealState
      icon="path-search"
      title="There is no such page"
      action={<Link to="/overview">Go to the overview</Link>}
    />
  </>
);

export function Skeleton({ lines }: { lines: number }): ReactNode {
  return (
    <div className="skeleton" role="status" aria-label="Loading">
      {Array.from({ length: lines }, (_, line) => (
        <div key={line} className={Classes.SKELETON} />
      ))}
    </div>
  );
}

interface Query {
  error: Error | null;
  refetch: () => unknown;
}

/** Stands in for a query's data until there is some: a skeleton, or the error with a retry. */
export function NotLoaded({
  query,
  what,
  lines = 6,
  verb,
}: {
  query: Query;
  what: string;
  lines?: number;
  /** With one, the title names what is missing. Without, the description does. */
  verb?: 'load' | 'fetch';
}): ReactNode {
  if (!query.error) return <Skeleton lines={lines} />;
  return (
    <NonIdealState
      icon="error"
      title={verb ? `Failed to ${verb} ${what}` : 'Failed to load data'}
      description={
        verb ? query.error.message : describeFailure(`Picket could not get ${what}`, query.error)
      }
      action={<Button icon="refresh" text="Try again" onClick={() => void query.refetch()} />}
    />
  );
}

export const ErrorScreen = (): ReactNode => <Failure error={useRouteError()} />;

export function Failure({ error }: { error: unknown }): ReactNode {
  useEffect(() => console.error(error), [error]);
  return (
    <NonIdealState
      icon="error"
      title="Something went wrong"
      description="Please try again later"
      action={<Button icon="refresh" text="Reload" onClick={() => location.reload()} />}
    />
  );
}

export function NoMatch({ what, onClear }: { what: string; onClear: () => void }): ReactNode {
  return (
    <NonIdealState
      icon="search"
      title={`No ${what} match`}
      action={<Button text={`Show all ${what}`} onClick={onClear} />}
    />
  );
}
