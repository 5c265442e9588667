import { Button } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Reply } from '../../src-shared/contract/calls.ts';
import { useCommand } from '../commands/dispatch.ts';
import { apiFor, callQuery } from '../data/calls.ts';
import { queryClient } from '../data/query-client.ts';
import { toast, toastError } from '../shell/toasts.ts';
import type { Page } from './pages.ts';

const FAVOURITES = callQuery(undefined, 'listFavourites', {});

export const useFavourites = (): string[] | undefined => useQuery(FAVOURITES).data?.pages;

function showAsFavourite(key: string, isFavourite: boolean): void {
  queryClient.setQueryData<Reply<'listFavourites'>>(FAVOURITES.queryKey, (known) => {
    const others = known?.pages.filter((it) => it !== key) ?? [];
    return { pages: isFavourite ? [...others, key] : others };
  });
}

async function setFavourite({ key, name }: Page, isFavourite: boolean): Promise<void> {
  showAsFavourite(key, isFavourite);
  try {
    await apiFor(undefined)(isFavourite ? 'markFavourite' : 'unmarkFavourite', {
      body: { page: key },
    });
    toast('success', `${name} ${isFavourite ? 'added to Favorites' : 'removed from Favorites'}`);
  } catch (error) {
    showAsFavourite(key, !isFavourite);
    toastError(`Failed to ${isFavourite ? 'mark' : 'unmark'} ${name} as a favorite`, error);
  }
}

/** The star. That of the page on screen also answers the command. */
export function FavouriteButton({
  page,
  isCurrent = false,
}: {
  page: Page;
  isCurrent?: boolean;
}): ReactNode {
  const isFavourite = useFavourites()?.includes(page.key) ?? false;
  const toggle = (): void => void setFavourite(page, !isFavourite);
  const action = isFavourite ? 'Remove from Favorites' : 'Add to Favorites';
  useCommand('toggleFavourite', toggle, isCurrent, action);
  return (
    <Button
      variant="minimal"
      size="small"
      icon={isFavourite ? 'star' : 'star-empty'}
      title={action}
      aria-label={isCurrent ? 'Favorite page' : `Favorite: ${page.name}`}
      aria-pressed={isFavourite}
      onClick={({ currentTarget, detail: clicks }) => {
        toggle();
        // After a click, Enter belongs to the list and not to this button again.
        if (clicks > 0) currentTarget.blur();
      }}
    />
  );
}
