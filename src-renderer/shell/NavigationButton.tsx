import { Button } from '@blueprintjs/core';
import { atom, useAtom, useAtomValue } from 'jotai';
import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'react-router';
import { menusIn } from '../../src-shared/portal/navigation.ts';
import { isRecordRoute } from '../../src-shared/shell/routes.ts';
import { useNavigation } from '../portal/portal.ts';

const isCalledBack = atom(false);

/** The key of the menu that this page is, or is a part of, if that goes without the navigation. */
function useWideMenu(): string | undefined {
  const { pathname } = useLocation();
  const [menu] = menusIn(useNavigation())
    .filter(({ path }) => `${pathname}/`.startsWith(`${path}/`))
    .toSorted((one, other) => other.path.length - one.path.length);
  return menu && !menu.shows_navigation && !isRecordRoute(pathname) ? menu.menu_key : undefined;
}

/** A record's own window has no navigation, and the portal's configuration decides for a menu. */
export function useShowsNavigation(): boolean {
  const { pathname } = useLocation();
  const isWide = useWideMenu() !== undefined;
  const isBack = useAtomValue(isCalledBack);
  return !isRecordRoute(pathname) && (!isWide || isBack);
}

/** On a page without the navigation, brings it back until that page is left. */
export function NavigationButton(): ReactNode {
  const menu = useWideMenu();
  const [isBack, setBack] = useAtom(isCalledBack);
  useEffect(() => () => setBack(false), [menu, setBack]);
  if (!menu) return null;
  return (
    <Button
      className="navigation-button"
      variant="minimal"
      size="small"
      icon="menu"
      aria-label="Navigation"
      aria-expanded={isBack}
      title={isBack ? 'Hide the navigation' : 'Show the navigation'}
      onClick={() => setBack(!isBack)}
    />
  );
}
