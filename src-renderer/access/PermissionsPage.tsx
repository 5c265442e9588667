import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCall, useWrite } from '../data/calls.ts';
import { useOrganisation } from '../session/current.ts';
import { Section, Sheet } from '../settings/Sheet.tsx';
import { PermissionTable } from './PermissionTable.tsx';

export function PermissionsPage(): ReactNode {
  const params = { org_id: useOrganisation().org_id };
  const query = useCall('getPermissions', { params });
  const { mutateAsync } = useWrite('setPermissions');
  const about = (
    <>
      What analysts and auditors may do here. A restricted module is left out of their lists,
      counts, searches and reports. Make an exception for one person under{' '}
      <Link to="/settings/members">Members</Link>. Owners and admins are not bound.
    </>
  );
  return (
    <Sheet title="Permissions">
      <Section title="Defaults" about={about}>
        <PermissionTable query={query} save={(body) => mutateAsync({ params, body })} />
      </Section>
    </Sheet>
  );
}
