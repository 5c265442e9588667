import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';
import { menuRoute } from '../portal/menu-route.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';

const items = (): Promise<typeof import('./ItemsPage.tsx')> => import('./ItemsPage.tsx');
const entities = (): Promise<typeof import('./EntitiesPage.tsx')> => import('./EntitiesPage.tsx');

/** The rest of its path, its key in the portal, and the page. */
const PAGES: [string, string, ComponentType][] = [
  ['', 'intel', lazyPage(() => import('./IntelOverviewPage.tsx'), 'IntelOverviewPage')],
  ['/threat-feeds/:menu?', 'threat-feeds', lazyPage(items, 'FeedsPage')],
  ['/threat-research-reports/:menu?', 'threat-research-reports', lazyPage(items, 'ResearchPage')],
  [
    '/threat-research-reports/write/:id',
    'threat-research-reports',
    lazyPage(() => import('./ResearchEditor.tsx'), 'ResearchEditorPage'),
  ],
  ['/threat-actor-directory/:menu?', 'threat-actor-directory', lazyPage(entities, 'ActorsPage')],
  ['/malware', 'malware', lazyPage(entities, 'MalwarePage')],
  ['/techniques', 'techniques', lazyPage(entities, 'TechniquesPage')],
  ['/profiles/:id', 'intel-profile', lazyPage(entities, 'ProfilePage')],
  ['/indicators', 'indicators', lazyPage(() => import('./IndicatorsPage.tsx'), 'IndicatorsPage')],
  [
    '/vulnerabilities',
    'vulnerabilities',
    lazyPage(() => import('./VulnerabilitiesPage.tsx'), 'VulnerabilitiesPage'),
  ],
  [
    '/configurations',
    'configurations',
    lazyPage(() => import('./ConfigurationsPage.tsx'), 'ConfigurationsPage'),
  ],
];

export const intelRoutes: RouteObject[] = PAGES.map(([path, entry, Page]) =>
  menuRoute(`/gti${path}`, 'intel', <Page />, entry),
);
