import { read, signedIn } from '../../src-shared/contract/permissions.ts';
import { lazyPage } from '../shell/lazy-page.tsx';
import type { SettingsPage } from '../settings/page.ts';

const SubgroupsPage = lazyPage(() => import('./SubgroupsPage.tsx'), 'SubgroupsPage');

export const organisationPages: SettingsPage[] = [
  {
    path: '/settings/profile',
    title: 'Profile',
    icon: 'user',
    group: 'account',
    order: 10,
    permission: signedIn,
    Component: lazyPage(() => import('../users/ProfilePage.tsx'), 'ProfilePage'),
  },
  {
    path: '/settings/organisation',
    title: 'General',
    icon: 'office',
    group: 'organisation',
    order: 10,
    permission: read('organisation'),
    Component: lazyPage(() => import('./OrganisationPage.tsx'), 'OrganisationPage'),
  },
  {
    path: '/settings/members',
    title: 'Members',
    icon: 'people',
    group: 'organisation',
    order: 20,
    permission: read('members'),
    Component: lazyPage(() => import('../members/MembersPage.tsx'), 'MembersPage'),
  },
  {
    path: '/settings/permissions',
    title: 'Permissions',
    icon: 'lock',
    group: 'organisation',
    order: 30,
    permission: read('members'),
    Component: lazyPage(() => import('../access/PermissionsPage.tsx'), 'PermissionsPage'),
  },
  {
    path: '/settings/subgroups',
    title: 'Subgroups',
    icon: 'diagram-tree',
    group: 'organisation',
    order: 40,
    permission: read('organisation'),
    appliesTo: ({ access }) => access.organization.status === 'other',
    Component: SubgroupsPage,
  },
  {
    path: '/settings/customers',
    title: 'Customers',
    icon: 'diagram-tree',
    group: 'organisation',
    order: 40,
    permission: read('organisation'),
    appliesTo: ({ access }) => access.organization.status === 'mssp',
    Component: SubgroupsPage,
  },
  {
    path: '/settings/activity',
    title: 'User activity',
    icon: 'history',
    group: 'organisation',
    order: 60,
    permission: read('activity'),
    Component: lazyPage(() => import('../activity/ActivityPage.tsx'), 'ActivityPage'),
  },
];
