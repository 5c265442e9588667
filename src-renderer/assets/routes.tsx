import type { RouteObject } from 'react-router';
import { menuRoute } from '../portal/menu-route.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';

const AssetActivityPage = lazyPage(() => import('./AssetActivityPage.tsx'), 'AssetActivityPage');
const AssetsPage = lazyPage(() => import('./AssetsPage.tsx'), 'AssetsPage');
const DiscoveredPage = lazyPage(() => import('./DiscoveredPage.tsx'), 'DiscoveredPage');
const GroupsPage = lazyPage(() => import('./GroupsPage.tsx'), 'GroupsPage');
const MapPage = lazyPage(() => import('./MapPage.tsx'), 'MapPage');
const RequestsPage = lazyPage(() => import('./RequestsPage.tsx'), 'RequestsPage');

export const assetRoutes: RouteObject[] = [
  menuRoute('/asset-inventory', 'assets', <AssetsPage />),
  menuRoute('/asset-inventory/discovered', 'assets', <DiscoveredPage />),
  menuRoute('/asset-inventory/map', 'assets', <MapPage />),
  menuRoute('/asset-inventory/groups', 'assets', <GroupsPage />),
  menuRoute('/asset-inventory/approvals', 'assets', <RequestsPage />),
  menuRoute('/asset-inventory/activity', 'assets', <AssetActivityPage />),
];
