import { Button, HTMLSelect } from '@blueprintjs/core';
import { type ReactNode, useEffect } from 'react';
import { formatNumber } from '../../src-shared/text/count.ts';
import { useCommand } from '../commands/dispatch.ts';
import { ListParams, type ListView, PAGE_SIZES } from './list-view.ts';

export interface Pages {
  last: number;
  nextPage: (() => void) | undefined;
  previousPage: (() => void) | undefined;
}

export function usePages(view: ListView, total: number | undefined): Pages {
  const { page, limit } = view.params;
  const last = total === undefined ? page : Math.max(1, Math.ceil(total / limit));
  const nextPage = page < last ? () => view.set({ page: page + 1 }) : undefined;
  const previousPage = page > 1 ? () => view.set({ page: page - 1 }) : undefined;
  useCommand('nextPage', () => nextPage?.());
  useCommand('previousPage', () => previousPage?.());
  // The last page can empty while it is shown.
  useEffect(() => {
    if (page > last) view.set({ page: last }, { replace: true });
  }, [page, last, view]);
  return { last, nextPage, previousPage };
}

export function Pager({ view, pages }: { view: ListView; pages: Pages }): ReactNode {
  const { page, limit } = view.params;
  const look = { variant: 'minimal', size: 'small' } as const;
  return (
    <>
      <Button
        {...look}
        icon="chevron-left"
        aria-label="Previous page"
        disabled={!pages.previousPage}
        onClick={pages.previousPage}
      />
      <span className="figure">
        {formatNumber(page)} of {formatNumber(pages.last)}
      </span>
      <Button
        {...look}
        icon="chevron-right"
        aria-label="Next page"
        disabled={!pages.nextPage}
        onClick={pages.nextPage}
      />
      <HTMLSelect
        minimal
        aria-label="Rows on a page"
        options={PAGE_SIZES}
        value={limit}
        onChange={({ currentTarget }) => {
          view.set({ limit: ListParams.shape.limit.parse(currentTarget.value) });
          currentTarget.blur();
        }}
      />
    </>
  );
}
