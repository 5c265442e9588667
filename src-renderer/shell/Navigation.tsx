import { Icon } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { NavLink, useLocation } from 'react-router';
import { menusIn, type NavigationNode } from '../../src-shared/portal/navigation.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { useCall } from '../data/calls.ts';
import { useHasFirstPage } from '../data/first-page.ts';
import { useSubgroups } from '../incidents/choices.ts';
import { useFavourites } from '../overview/Favourite.tsx';
import { CAPABILITIES, OVERVIEW, type Page, pageOfMenu, usePagesOf } from '../overview/pages.ts';
import { useNavigation } from '../portal/portal.ts';
import { useOrganisation, useSession } from '../session/current.ts';
import { showCurrentLink } from './current-link.ts';

/** Follows the portal's configuration and the user's rights. */
export function Navigation(): ReactNode {
  const applications = useNavigation();
  const favourites = usePagesOf(useFavourites());
  const isStaff = useSession().user.is_provider_staff;
  return (
    <nav className="navigation" aria-label="Pages">
      <div className="navigation-menus">
        <Item {...OVERVIEW} key="overview" end />
        {favourites.length > 0 && (
          <div role="group" aria-label="Favorites">
            <h2 className="label">Favorites</h2>
            {favourites.map(({ key, ...page }) => (
              <Item key={key} {...page} end />
            ))}
          </div>
        )}
        {applications.map(({ menu_key, name, short_name, children }) => (
          <div key={menu_key} role="group" aria-label={name}>
            <h2 className="label">{short_name}</h2>
            {children.map((module) =>
              module.folds ? (
                <Fold key={module.menu_key} module={module} />
              ) : (
                <Menus key={module.menu_key} menus={module.children} />
              ),
            )}
          </div>
        ))}
      </div>
      <Item {...CAPABILITIES} key="capabilities" />
      <Item path="/settings" icon="cog" shortName="Settings" />
      {isStaff && <Item path="/provider" icon="office" shortName="Provider console" />}
    </nav>
  );
}

const hasFeedMenus = (key: string): boolean => key.startsWith('threat-');

function Fold({ module }: { module: NavigationNode }): ReactNode {
  const { pathname } = useLocation();
  const holdsPage = menusIn(module.children).some(
    ({ menu_key, path }) =>
      path === pathname || (hasFeedMenus(menu_key) && pathname.startsWith(`${path}/`)),
  );
  const [state, setState] = useState({ holdsPage, isOpen: holdsPage });
  // It opens when one of its pages is reached, and only the user closes it.
  if (holdsPage !== state.holdsPage) setState({ holdsPage, isOpen: holdsPage || state.isOpen });
  const { isOpen } = state;
  return (
    <>
      <button
        type="button"
        aria-expanded={isOpen}
        title={module.name}
        onClick={() => setState({ holdsPage, isOpen: !isOpen })}
      >
        <Icon icon={isOpen ? 'chevron-down' : 'chevron-right'} size={14} />
        <span className="grow">{module.short_name}</span>
      </button>
      {isOpen && (
        <div className="navigation-inner">
          <Menus menus={module.children} />
        </div>
      )}
    </>
  );
}

/** The supply chain's pages are under the assets' path, and have entries of their own. */
const hasOwnSubpages = (key: string, pathname: string): boolean =>
  key === 'rules' || hasFeedMenus(key) || (key === 'assets' && !pathname.includes('/supply-chain'));

function Menus({ menus }: { menus: NavigationNode[] }): ReactNode {
  const { pathname } = useLocation();
  return menus.map((menu) => {
    const { key, ...page } = pageOfMenu(menu);
    return (
      <div key={key}>
        <Item {...page} end={!hasOwnSubpages(key, pathname)}>
          {key === 'incidents' && !page.lock && <OpenIncidents />}
        </Item>
        <div className="navigation-inner">
          {key === 'incidents' && !page.lock && <Impacted />}
          <Menus menus={menu.children} />
        </div>
      </div>
    );
  });
}

/** Only a subgroup, or an organisation that has some, has such incidents. */
function Impacted(): ReactNode {
  const { org_id, organization } = useOrganisation();
  const isSubgroup = organization.status === 'suborg';
  const subgroups = useSubgroups(org_id, useHasFirstPage() && !isSubgroup);
  if (!isSubgroup && subgroups.length === 0) return null;
  return <Item path="/impacted" icon="diagram-tree" shortName="Impacted" />;
}

function OpenIncidents(): ReactNode {
  const total = useCall('getOverview', {}, { enabled: useHasFirstPage() }).data?.open.total;
  return total ? <span className="count">{formatNumber(total)}</span> : null;
}

interface ItemProps extends Pick<Page, 'path' | 'icon' | 'shortName' | 'lock'> {
  name?: string;
  end?: boolean;
  children?: ReactNode;
}

function Item({ path, icon, name, shortName, lock, end, children }: ItemProps): ReactNode {
  return (
    // The focus is let go, so that Enter goes to the list and not to this link again.
    <NavLink
      to={path}
      end={end}
      title={lock?.message ?? name}
      onClick={({ currentTarget }) => currentTarget.blur()}
    >
      {({ isActive }) => (
        <>
          <Icon className="page-icon" icon={icon} size={14} />
          <span ref={isActive ? showCurrentLink : null} className={lock ? 'grow muted' : 'grow'}>
            {shortName}
          </span>{' '}
          {children}
          {lock && <Icon className="muted" icon="lock" size={12} />}
        </>
      )}
    </NavLink>
  );
}
