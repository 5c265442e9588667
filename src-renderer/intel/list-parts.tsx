import { Checkbox, NonIdealState } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link, NavLink, useLocation, useParams } from 'react-router';
import { z } from 'zod';
import { FEED_MENU_NAMES, FeedMenu } from '../../src-shared/intel/intel.ts';
import type { ListParams, ListView } from '../grid/list-view.ts';
import { ImportButton } from '../imports/NothingYet.tsx';
import { NoMatch } from '../shell/States.tsx';
import { CONFIGURATIONS_PATH } from './paths.ts';

/** A tick box as the route holds it. */
export const Ticked = z.literal('yes').optional().catch(undefined);

export function Tick(props: {
  label: string;
  value: 'yes' | undefined;
  onChange: (value: 'yes' | undefined) => void;
}): ReactNode {
  const { label, value, onChange } = props;
  return (
    <Checkbox
      className="intel-tick"
      label={label}
      checked={Boolean(value)}
      onChange={() => onChange(value ? undefined : 'yes')}
    />
  );
}

/** Null where the route names a menu that there is not. */
export function useMenu(): FeedMenu | undefined | null {
  const { menu = 'all' } = useParams();
  return menu === 'all' ? undefined : (FeedMenu.safeParse(menu).data ?? null);
}

/** All, and an entry for each feed menu. The search and the filters go along. */
export function MenuTabs({ path, children }: { path: string; children?: ReactNode }): ReactNode {
  const search = new URLSearchParams(useLocation().search);
  for (const name of ['page', 'open']) search.delete(name);
  const tab = (pathname: string, name: string): ReactNode => (
    <NavLink
      key={name}
      end
      to={{ pathname, search: search.toString() }}
      onClick={({ currentTarget }) => currentTarget.blur()}
    >
      {name}
    </NavLink>
  );
  return (
    <div className="toolbar intel-menus">
      <nav aria-label="Feed menus">
        {tab(path, 'All')}
        {FeedMenu.options.map((menu) => tab(`${path}/${menu}`, FEED_MENU_NAMES[menu]))}
      </nav>
      <div className="row toolbar-end">{children}</div>
    </div>
  );
}

interface EmptyProps<Params extends ListParams> {
  view: ListView<Params>;
  /** In the plural. */
  what: string;
  /** The parameters that narrow the list, besides its search. */
  filters: (keyof Params)[];
  title: string;
  children: string;
}

/** Says that nothing matches, or else where such intelligence comes from. */
export function NoRows<Params extends ListParams>(props: EmptyProps<Params>): ReactNode {
  const { view, what, filters, ...hint } = props;
  const set = ['q' as const, ...filters].filter((name) => view.params[name]);
  if (set.length === 0) return <NoIntel {...hint} />;
  const cleared: Partial<Params> = {};
  for (const name of set) cleared[name] = undefined;
  return <NoMatch what={what} onClear={() => view.set(cleared)} />;
}

export const NoIntel = ({ title, children }: { title: string; children: string }): ReactNode => (
  <NonIdealState
    icon="feed"
    title={title}
    description={children}
    action={
      <div className="row">
        <Link className="bp6-button" to={CONFIGURATIONS_PATH}>
          Choose feeds
        </Link>
        <ImportButton />
      </div>
    }
  />
);
