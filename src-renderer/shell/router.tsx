import { createBrowserRouter, Navigate, type RouteObject, useLocation } from 'react-router';
import type { ReactNode } from 'react';
import { read } from '../../src-shared/contract/permissions.ts';
import { Permitted } from '../access/Permitted.tsx';
import { assetRoutes } from '../assets/routes.tsx';
import { listRoutes } from '../filters/routes.tsx';
import { IncidentsPage } from '../incidents/IncidentsPage.tsx';
import { invitationRoutes } from '../members/routes.ts';
import { dashboardRoutes } from '../dashboards/routes.tsx';
import { nexusRoutes } from '../nexus/routes.tsx';
import { OverviewPage } from '../overview/OverviewPage.tsx';
import { menuRoute } from '../portal/menu-route.tsx';
import { EventsRoute } from '../portal/MenuPage.tsx';
import { reportRoutes } from '../reports/routes.tsx';
import { ruleRoutes } from '../rules/routes.tsx';
import { importRoutes } from '../imports/routes.tsx';
import { coverageRoutes } from '../coverage/routes.tsx';
import { scanRoutes } from '../scans/routes.tsx';
import { lookalikeRoutes } from '../lookalikes/routes.tsx';
import { intelRoutes } from '../intel/routes.tsx';
import { purchaseRoutes } from '../purchases/routes.tsx';
import { takedownRoutes } from '../takedowns/routes.tsx';
import { SignedIn } from '../session/SignedIn.tsx';
import { settingsRoutes } from '../settings/routes.tsx';
import { signInRoutes } from '../sign-in/routes.ts';
import { vendorPortalRoutes, vendorRoutes } from '../vendors/routes.tsx';
import { Frame } from './Frame.tsx';
import { Root } from './Root.tsx';
import { ErrorScreen, NoSuchPage } from './States.tsx';
import { lazyPage } from './lazy-page.tsx';
import { later } from './later.tsx';

const EventsPage = later((parts) => parts.EventsPage);
const HandoverPage = later((parts) => parts.HandoverPage);
const ImpactedPage = later((parts) => parts.ImpactedPage);
const IncidentWindow = later((parts) => parts.IncidentWindow);
const WelcomePage = later((parts) => parts.WelcomePage);

const CapabilitiesPage = lazyPage(
  () => import('../overview/CapabilitiesPage.tsx'),
  'CapabilitiesPage',
);
const ReleaseNotesPage = lazyPage(
  () => import('../overview/ReleaseNotesPage.tsx'),
  'ReleaseNotesPage',
);
const TagsPage = lazyPage(() => import('../tags/TagsPage.tsx'), 'TagsPage');

const KnowledgeBasePage = lazyPage(
  () => import('../manual/KnowledgeBasePage.tsx'),
  'KnowledgeBasePage',
);

const Home = (): ReactNode => <Navigate replace to={`/overview${useLocation().search}`} />;

const pages: RouteObject[] = [
  { path: '/overview', Component: OverviewPage },
  { path: '/capabilities/:slug?', Component: CapabilitiesPage },
  { path: '/release-notes', Component: ReleaseNotesPage },
  { path: '/help/:name?', Component: KnowledgeBasePage },
  menuRoute('/incidents', 'incidents', <IncidentsPage />),
  menuRoute('/events', 'events', <EventsPage />),
  ...assetRoutes,
  ...listRoutes,
  ...coverageRoutes,
  ...scanRoutes,
  ...vendorRoutes,
  ...dashboardRoutes,
  ...nexusRoutes,
  ...takedownRoutes,
  ...lookalikeRoutes,
  ...intelRoutes,
  ...purchaseRoutes,
  ...importRoutes,
  ...ruleRoutes,
  ...reportRoutes,
  menuRoute('/impacted', 'incidents', <ImpactedPage />, 'impacted'),
  menuRoute('/hand-over', 'incidents', <HandoverPage />, 'hand-over'),
  menuRoute('/tag-inventory', 'events', <TagsPage />, 'tag-inventory'),
  {
    path: '/incidents/:id',
    element: (
      <Permitted to={read('incidents')}>
        <IncidentWindow />
      </Permitted>
    ),
  },
  { path: '/events/:id', Component: EventsRoute },
  ...settingsRoutes,
  { path: '*', Component: NoSuchPage },
];

export const router = createBrowserRouter([
  {
    Component: Root,
    ErrorBoundary: ErrorScreen,
    children: [
      { path: '/welcome', Component: WelcomePage },
      ...signInRoutes,
      ...invitationRoutes,
      ...vendorPortalRoutes,
      {
        Component: SignedIn,
        children: [
          { path: '/', Component: Home },
          // A page that fails leaves the frame standing, and with it the way to other pages.
          { Component: Frame, children: [{ ErrorBoundary: ErrorScreen, children: pages }] },
        ],
      },
    ],
  },
]);
