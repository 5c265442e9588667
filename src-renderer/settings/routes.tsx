import type { ReactNode } from 'react';
import { Navigate, type RouteObject } from 'react-router';
import { Permitted } from '../access/Permitted.tsx';
import { useOrganisation } from '../session/current.ts';
import { PageTitle } from '../shell/States.tsx';
import type { SettingsPage } from './page.ts';
import { SETTINGS_PAGES, useSettingsPages } from './pages.ts';
import { SettingsLayout } from './SettingsLayout.tsx';

/** A switch of organisation keeps the route, and the page may make no sense in the new one. */
function Applicable({ page }: { page: SettingsPage }): ReactNode {
  const offered = useSettingsPages();
  const { org_id } = useOrganisation();
  if (!offered.includes(page)) {
    const instead = offered.find(({ group }) => group === page.group)?.path ?? '/settings';
    return <Navigate replace to={`${instead}?org=${org_id}`} />;
  }
  return (
    <>
      <PageTitle>{page.title}</PageTitle>
      <page.Component />
    </>
  );
}

export const settingsRoutes: RouteObject[] = [
  { path: '/settings', element: <Navigate replace to="/settings/profile" /> },
  { path: '/provider', element: <Navigate replace to="/provider/organisations" /> },
  {
    Component: SettingsLayout,
    children: SETTINGS_PAGES.map((page) => ({
      path: page.path,
      element: (
        <Permitted key={page.path} to={page.permission}>
          <Applicable page={page} />
        </Permitted>
      ),
    })),
  },
];
