import type { RouteObject } from 'react-router';
import { read } from '../../src-shared/contract/permissions.ts';
import { Permitted } from '../access/Permitted.tsx';
import { laterPage } from '../shell/later.tsx';

const QueuePage = laterPage((parts) => parts.QueuePage);
const FilterLink = laterPage((parts) => parts.FilterLink);
const FiltersPage = laterPage((parts) => parts.FiltersPage);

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
