import { NonIdealState } from '@blueprintjs/core';
import { createBrowserRouter, Link, Navigate } from 'react-router';
import { AssetsPage } from '../assets/AssetsPage.tsx';
import { EventsPage } from '../events/EventsPage.tsx';
import { EventWindow } from '../events/EventPane.tsx';
import { ImportsPage } from '../imports/ImportsPage.tsx';
import { IncidentWindow } from '../incidents/IncidentPane.tsx';
import { IncidentsPage } from '../incidents/IncidentsPage.tsx';
import { invitationRoutes } from '../members/routes.ts';
import { SignedIn } from '../session/SignedIn.tsx';
import { settingsRoutes } from '../settings/routes.tsx';
import { signInRoutes } from '../sign-in/routes.ts';
import { WelcomePage } from '../workspace/WelcomePage.tsx';
import { Frame } from './Frame.tsx';
import { Root } from './Root.tsx';
import { ErrorScreen } from './States.tsx';

const home = <Navigate to="/incidents" replace />;
const noSuchPage = (
  <NonIdealState
    icon="path-search"
    title="There is no such page"
    action={<Link to="/">Go to the incidents</Link>}
  />
);

export const router = createBrowserRouter([
  {
    Component: Root,
    ErrorBoundary: ErrorScreen,
    children: [
      { path: '/welcome', Component: WelcomePage },
      ...signInRoutes,
      ...invitationRoutes,
      {
        Component: SignedIn,
        children: [
          { path: '/', element: home },
          { path: '/overview', element: home },
          {
            element: <Frame hasNavigation />,
            children: [
              { path: '/incidents', Component: IncidentsPage },
              { path: '/events', Component: EventsPage },
              { path: '/asset-inventory', Component: AssetsPage },
              { path: '/imports', Component: ImportsPage },
              ...settingsRoutes,
              { path: '*', element: noSuchPage },
            ],
          },
          {
            element: <Frame hasNavigation={false} />,
            children: [
              { path: '/incidents/:id', Component: IncidentWindow },
              { path: '/events/:id', Component: EventWindow },
            ],
          },
        ],
      },
    ],
  },
]);
