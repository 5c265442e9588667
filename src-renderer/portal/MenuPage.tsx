import { NonIdealState } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Navigate, useLocation, useParams } from 'react-router';
import { RESTRICTED, UNLICENSED } from '../../src-shared/access/rights.ts';
import { type MenuKey, read } from '../../src-shared/contract/permissions.ts';
import { ModuleKey } from '../../src-shared/events/modules.ts';
import { eventsPath } from '../../src-shared/portal/navigation.ts';
import { isRecordId } from '../../src-shared/shell/routes.ts';
import { Permitted } from '../access/Permitted.tsx';
import { ContactSales } from '../demos/ContactSales.tsx';
import { useOrganisation } from '../session/current.ts';
import { NoSuchPage, PageName, PageTitle, Skeleton } from '../shell/States.tsx';
import { usePortal } from './portal.ts';
import { later } from '../shell/later.tsx';

const RequestDemo = later((parts) => parts.RequestDemo);

const EventsPage = later((parts) => parts.EventsPage);
const EventWindow = later((parts) => parts.EventWindow);

/** A page that has a menu: behind that menu's permission, and under the name that it was given. */
export function MenuPage({
  menu,
  entry = menu,
  what,
  children,
}: {
  menu: MenuKey;
  /** Its key in the portal, if it goes by another page's permission. */
  entry?: string | undefined;
  /** What a refusal calls it. */
  what?: string;
  children: ReactNode;
}): ReactNode {
  const name = usePortal()?.find((it) => it.menu_key === entry)?.name;
  return (
    <Permitted to={read(menu)} what={what}>
      <PageName value={name}>{children}</PageName>
    </Permitted>
  );
}

/** After `/events/` comes either one event's id or a menu's slug. */
export function EventsRoute(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Permitted to={read('events')}>
      {isRecordId(id) ? <EventWindow /> : <SourcePage slug={id} />}
    </Permitted>
  );
}

function SourcePage({ slug }: { slug: string }): ReactNode {
  const menus = usePortal()?.filter((it) => it.es_index !== null);
  const { rights } = useOrganisation();
  const { search } = useLocation();
  if (!menus) return <Skeleton lines={6} />;
  const menu = menus.find((it) => it.slug === slug) ?? menus.find((it) => it.menu_key === slug);
  const source = ModuleKey.safeParse(menu?.es_index).data;
  if (!menu || !source) return <NoSuchPage />;
  if (menu.slug !== slug) return <Navigate replace to={eventsPath(menu) + search} />;

  const right = rights[source];
  if (right === 'restricted' || right === 'unlicensed') {
    return (
      <>
        <PageTitle>{menu.name}</PageTitle>
        <NonIdealState
          icon="lock"
          title={menu.name}
          action={
            right === 'unlicensed' ? (
              <div className="row">
                <RequestDemo module={source} />
                <ContactSales />
              </div>
            ) : undefined
          }
          description={
            <>
              <p>{menu.description}</p>
              <strong>{right === 'restricted' ? RESTRICTED : UNLICENSED}</strong>
            </>
          }
        />
      </>
    );
  }
  return (
    <Permitted to={read(source)}>
      <EventsPage key={menu.menu_key} title={menu.name} source={source} />
    </Permitted>
  );
}
