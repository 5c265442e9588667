import type { RouteObject } from 'react-router';
import { menuRoute } from '../portal/menu-route.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';

const CertificatesPage = lazyPage(() => import('./CertificatesPage.tsx'), 'CertificatesPage');
const ProvidersPage = lazyPage(() => import('./ProvidersPage.tsx'), 'ProvidersPage');
const TakedownsPage = lazyPage(() => import('./TakedownsPage.tsx'), 'TakedownsPage');
const UploadsPage = lazyPage(() => import('./UploadsPage.tsx'), 'UploadsPage');

export const takedownRoutes: RouteObject[] = [
  menuRoute('/takedowns', 'takedowns', <TakedownsPage />),
  menuRoute('/takedown-uploads', 'takedowns', <UploadsPage />, 'takedown-uploads'),
  menuRoute('/takedown-times', 'takedowns', <ProvidersPage />, 'takedown-times'),
  menuRoute('/takedown-certificates', 'takedowns', <CertificatesPage />, 'takedown-certificates'),
];
