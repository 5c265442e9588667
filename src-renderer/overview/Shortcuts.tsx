import { Button, Icon } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { count } from '../../src-shared/text/count.ts';
import { callQuery, useWrite } from '../data/calls.ts';
import { useOrganisation } from '../session/current.ts';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { toastError } from '../shell/toasts.ts';
import { useFavourites } from './Favourite.tsx';
import { OVERVIEW, type Page, usePages, usePagesOf } from './pages.ts';

const MOST_SHOWN = 5;

/** The user's own ways on from the overview. */
export function Shortcuts(): ReactNode {
  const favourites = usePagesOf(useFavourites());
  const { flags } = useOrganisation();
  return (
    <div>
      <PageList
        title="Favorites"
        empty="The star in the header keeps a page here."
        pages={favourites}
      />
      {flags.product_analytics && <Visited />}
    </div>
  );
}

function Visited(): ReactNode {
  const pages = usePages();
  // Visits are not announced, so they are read again on each return to the overview.
  const query = useQuery({
    ...callQuery(useOrganisation().org_id, 'listPageVisits', {}),
    staleTime: 0,
  });
  const forget = useWrite('forgetPageVisits');
  if (!query.data) return <NotLoaded query={query} what="your visits" />;
  const visited = query.data.pages.flatMap((visit) =>
    pages
      .filter((page) => page.key === visit.page && page !== OVERVIEW)
      .map((page) => ({ ...page, ...visit })),
  );
  const most = visited.toSorted((one, other) => other.visits - one.visits).slice(0, MOST_SHOWN);
  const recent = visited.slice(0, MOST_SHOWN);
  const empty = 'Pages that you open will show here.';
  return (
    <>
      <PageList
        title="Most visited"
        empty={empty}
        pages={most.map((it) => ({ ...it, note: count(it.visits, 'visit') }))}
      />
      <PageList
        title="Recently visited"
        empty={empty}
        pages={recent.map((it) => ({ ...it, note: <Time at={it.last_visited_at} /> }))}
      />
      {visited.length > 0 && (
        <Button
          variant="minimal"
          size="small"
          text="Forget my visits"
          loading={forget.isPending}
          onClick={() =>
            forget.mutate(
              {},
              {
                onSuccess: () => void query.refetch(),
                onError: (error) => toastError('Could not forget them', error),
              },
            )
          }
        />
      )}
    </>
  );
}

function PageList({
  title,
  empty,
  pages,
}: {
  title: string;
  empty: string;
  pages: (Page & { note?: ReactNode })[];
}): ReactNode {
  return (
    <section aria-label={title}>
      <h2 className="label">{title}</h2>
      {pages.length === 0 && <p className="muted">{empty}</p>}
      {pages.map(({ key, path, icon, name, note }) => (
        <Link key={key} className="line" to={path}>
          <Icon icon={icon} size={14} />
          <span className="grow">{name}</span> <span className="muted">{note}</span>
        </Link>
      ))}
    </section>
  );
}
