import { NonIdealState } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Permission } from '../../src-shared/contract/permissions.ts';
import { ContactSales } from '../demos/ContactSales.tsx';
import { refusalFor, useCurrent } from '../session/current.ts';
import { PageTitle } from '../shell/States.tsx';

interface Props {
  to: Permission;
  /** What the refusal calls it. */
  what?: string | undefined;
  children: ReactNode;
}

/** Shows a page to those who have its permission, and to others the 403 screen that says why not. */
export function Permitted({ to, what = 'this page', children }: Props): ReactNode {
  const refused = refusalFor(useCurrent(), to);
  if (!refused) return children;
  return (
    <>
      <PageTitle>No access</PageTitle>
      <NonIdealState
        icon="lock"
        title={`You have no access to ${what}`}
        description={refused.problem.code === 'no_page_access' ? undefined : refused.message}
      >
        {refused.problem.code === 'module_unlicensed' && <ContactSales />}
        <Link to="/overview">Go to the overview</Link>
      </NonIdealState>
    </>
  );
}
