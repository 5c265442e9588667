import { Navigate, type RouteObject } from 'react-router';
import { LIST_PATHS, SUPPLY_CHAIN, VENDOR_PORTAL } from '../../src-shared/vendors/paths.ts';
import { menuRoute } from '../portal/menu-route.tsx';
import { MenuPage } from '../portal/MenuPage.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';

const PeersPage = lazyPage(() => import('../peers/PeersPage.tsx'), 'PeersPage');
const SummaryPage = lazyPage(() => import('./SummaryPage.tsx'), 'SummaryPage');
const VendorInvitationPage = lazyPage(
  () => import('./VendorInvitationPage.tsx'),
  'VendorInvitationPage',
);
const VendorsPage = lazyPage(() => import('./VendorList.tsx'), 'VendorsPage');
const VendorPortalPage = lazyPage(() => import('./VendorPortalPage.tsx'), 'VendorPortalPage');
const VendorScansPage = lazyPage(() => import('./VendorScansPage.tsx'), 'VendorScansPage');

export const vendorRoutes: RouteObject[] = [
  { path: SUPPLY_CHAIN, element: <Navigate replace to={LIST_PATHS.vendor} /> },
  menuRoute(LIST_PATHS.vendor, 'vendors', <VendorsPage />),
  menuRoute(`${SUPPLY_CHAIN}/summary`, 'vendors', <SummaryPage />, 'vendor-summary'),
  menuRoute(`${SUPPLY_CHAIN}/scans`, 'vendors', <VendorScansPage />, 'vendor-scans'),
  {
    path: LIST_PATHS.peer,
    element: (
      <MenuPage menu="vendors" entry="peers" what="Peer Comparison">
        <PeersPage />
      </MenuPage>
    ),
  },
];

/** A vendor's people are in no organisation, so these stand outside the frame. */
export const vendorPortalRoutes: RouteObject[] = [
  { path: '/vendor-invitation', Component: VendorInvitationPage },
  { path: VENDOR_PORTAL, Component: VendorPortalPage },
];
