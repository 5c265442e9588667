import type { RouteObject } from 'react-router';
import { read } from '../../src-shared/contract/permissions.ts';
import { Permitted } from '../access/Permitted.tsx';
import { QueuePage } from '../incidents/QueuePage.tsx';
import { FilterLink, FiltersPage } from './FiltersPage.tsx';

export const listRoutes: RouteObject[] = [
  {
    path: '/queue',
    element: (
      <Permitted to={read('incidents')}>
        <QueuePage />
      </Permitted>
    ),
  },
  {
    path: '/filters',
    element: (
      <Permitted to={read('filters')}>
        <FiltersPage />
      </Permitted>
    ),
  },
  {
    path: '/filters/:id',
    element: (
      <Permitted to={read('filters')}>
        <FilterLink />
      </Permitted>
    ),
  },
];
