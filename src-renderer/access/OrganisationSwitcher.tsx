import { Button, Menu, MenuItem, PopoverNext } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useOrganisation, useSession } from '../session/current.ts';

export function OrganisationSwitcher(): ReactNode {
  const memberships = useSession().user.organization_user_roles_map;
  const { organization } = useOrganisation();
  const navigate = useNavigate();
  if (memberships.length === 1)
    return <strong className="organisation">{organization.name}</strong>;
  const items = memberships.map(({ organization: { id, name } }) => (
    <MenuItem
      key={id}
      text={name}
      icon={id === organization.id ? 'tick' : 'blank'}
      onClick={() => void navigate(`/incidents?org=${id}`)}
    />
  ));
  return (
    <PopoverNext placement="bottom-start" arrow={false} content={<Menu>{items}</Menu>}>
      <Button
        variant="minimal"
        size="small"
        endIcon="caret-down"
        text={<strong>{organization.name}</strong>}
      />
    </PopoverNext>
  );
}
