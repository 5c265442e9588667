import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';
import { menuRoute } from '../portal/menu-route.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';
import { OwnRiskOnly } from './OwnRiskOnly.tsx';

const route = (key: string, Page: ComponentType): RouteObject => {
  const { element, path } = menuRoute(`/${key}`, 'nexus', <Page />, key);
  return { path, element: <OwnRiskOnly>{element}</OwnRiskOnly> };
};

const RiskPage = lazyPage(() => import('./RiskPage.tsx'), 'RiskPage');
const WhatIfPage = lazyPage(() => import('./WhatIfPage.tsx'), 'WhatIfPage');
const ModelPage = lazyPage(() => import('./ModelPage.tsx'), 'ModelPage');
const CalculationsPage = lazyPage(() => import('./CalculationsPage.tsx'), 'CalculationsPage');

export const nexusRoutes: RouteObject[] = [
  route('nexus', RiskPage),
  route('what-if', WhatIfPage),
  route('risk-model', ModelPage),
  route('risk-calculations', CalculationsPage),
];
