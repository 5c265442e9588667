/** For the forms that can act in an organisation other than the window's. */
import type { ReactNode } from 'react';
import { z } from 'zod';
import { useCall } from '../data/calls.ts';
import { SelectField } from '../forms/fields.tsx';
import { routeIn, useOpenWindow, useOrganisation } from '../session/current.ts';
import { toast } from '../shell/toasts.ts';

export const ORGANISATION = { org_id: z.string().min(1, 'Organisation is required') };

/** The window's own, and then the others that the user can enter. */
export function OrganisationField(): ReactNode {
  const { org_id, organization } = useOrganisation();
  const { items = [] } =
    useCall('listReachableOrganisations', { query: { limit: 500 } }).data ?? {};
  const all = [{ id: org_id, name: organization.name }, ...items.filter(({ id }) => id !== org_id)];
  return (
    <SelectField
      name="org_id"
      label="Organisation"
      choices={all.map(({ id, name }) => ({ value: id, label: name }))}
    />
  );
}

/** Says that it is done, and offers the page at `path` if it was done in another organisation. */
export function useTellDone(path: string): (message: string, orgId: string) => void {
  const { org_id } = useOrganisation();
  const openWindow = useOpenWindow();
  return (message, orgId) => {
    const action = { text: 'Open', onClick: () => openWindow(routeIn(orgId, path)) };
    toast('success', message, orgId === org_id ? {} : { action, timeout: 10_000 });
  };
}
