import type { RouteObject } from 'react-router';
import { menuRoute } from '../portal/menu-route.tsx';
import { lazyPage } from '../shell/lazy-page.tsx';

const EditorPage = lazyPage(() => import('./editor/EditorPage.tsx'), 'EditorPage');

const PAGES = {
  '/rules': lazyPage(() => import('./RulesPage.tsx'), 'RulesPage'),
  '/rules/new': EditorPage,
  '/rules/:id/edit': EditorPage,
  '/rules/suppressions': lazyPage(() => import('./SuppressionsPage.tsx'), 'SuppressionsPage'),
};

export const ruleRoutes: RouteObject[] = Object.entries(PAGES).map(([path, Page]) =>
  menuRoute(path, 'rules', <Page />),
);
