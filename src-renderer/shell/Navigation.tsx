import { Icon, type IconName } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { NavLink, useNavigate } from 'react-router';
import type { CommandId } from '../../src-shared/commands/registry.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useCall } from '../data/calls.ts';
import { useSession } from '../session/current.ts';

export function Navigation(): ReactNode {
  const open = useCall('countIncidentsByPriority', { body: { status: ['open', 'in-progress'] } });
  const isStaff = useSession().user.is_provider_staff;
  return (
    <nav className="navigation" aria-label="Pages">
      <Item
        to="/incidents"
        icon="shield"
        name="Incidents"
        command="goToIncidents"
        count={open.data?.total}
      />
      <Item to="/events" icon="pulse" name="Events" command="goToEvents" />
      <Item to="/asset-inventory" icon="globe-network" name="Assets" command="goToAssets" />
      <Item to="/imports" icon="import" name="Imports" command="goToImports" />
      <Item to="/settings" icon="cog" name="Settings" command="goToSettings" />
      {isStaff && (
        <Item to="/provider" icon="office" name="Provider console" command="goToProviderConsole" />
      )}
    </nav>
  );
}

interface ItemProps {
  to: string;
  icon: IconName;
  name: string;
  command: CommandId;
  count?: number | undefined;
}

function Item({ to, icon, name, command, count }: ItemProps): ReactNode {
  const navigate = useNavigate();
  useCommand(command, () => void navigate(to));
  return (
    // The focus is let go, so that Enter goes to the list and not to this link again.
    <NavLink to={to} onClick={({ currentTarget }) => currentTarget.blur()}>
      <Icon icon={icon} size={14} />
      {name}
      {count ? <span className="count">{formatNumber(count)}</span> : null}
    </NavLink>
  );
}
