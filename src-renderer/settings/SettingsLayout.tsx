import './settings.css';
import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { NavLink, Outlet } from 'react-router';
import { UnsavedEdits } from '../forms/UnsavedEdits.tsx';
import { showCurrentLink } from '../shell/current-link.ts';
import { SETTINGS_GROUPS } from './page.ts';
import { useSettingsPages } from './pages.ts';

export function SettingsLayout(): ReactNode {
  const pages = useSettingsPages();
  return (
    <div className="settings">
      <nav className="settings-links" aria-label="Settings">
        {Object.entries(SETTINGS_GROUPS).map(([group, heading]) => {
          const inGroup = pages.filter((page) => page.group === group);
          return (
            inGroup.length > 0 && (
              <section key={group}>
                <h2 className="label">{heading}</h2>
                {inGroup.map(({ path, title, icon }) => (
                  <NavLink key={path} to={path} onClick={(event) => event.currentTarget.blur()}>
                    {({ isActive }) => (
                      <>
                        <Icon icon={icon} size={14} />
                        <span ref={isActive ? showCurrentLink : null}>{title}</span>
                      </>
                    )}
                  </NavLink>
                ))}
              </section>
            )
          );
        })}
      </nav>
      <div className="column grow">
        <UnsavedEdits>
          <Outlet />
        </UnsavedEdits>
      </div>
    </div>
  );
}
