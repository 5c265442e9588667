import { Navigate, type RouteObject } from 'react-router';
import { Permitted } from '../access/Permitted.tsx';
import { PageTitle } from '../shell/States.tsx';
import { SETTINGS_PAGES } from './pages.ts';
import { SettingsLayout } from './SettingsLayout.tsx';

export const settingsRoutes: RouteObject[] = [
  { path: '/settings', element: <Navigate replace to="/settings/profile" /> },
  { path: '/provider', element: <Navigate replace to="/provider/organisations" /> },
  {
    Component: SettingsLayout,
    children: SETTINGS_PAGES.map(({ path, title, permission, Component }) => ({
      path,
      element: (
        <Permitted key={path} to={permission}>
          <PageTitle>{title}</PageTitle>
          <Component />
        </Permitted>
      ),
    })),
  },
];
