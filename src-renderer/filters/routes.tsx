import type { RouteObject } from 'react-router';
import { read } from '../../src-shared/contract/permissions.ts';
import { Permitted } from '../access/Permitted.tsx';
import { later } from '../shell/later.tsx';

const QueuePage = later((parts) => parts.QueuePage);
const FilterLink = later((parts) => parts.FilterLink);
const FiltersPage = later((parts) => parts.FiltersPage);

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
