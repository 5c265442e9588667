import { useEffect } from 'react';
import { apiFor } from '../data/calls.ts';
import { useOrganisation } from '../session/current.ts';
import { useCurrentPage } from './pages.ts';

/** Sends "Page Visited" on each arrival at a page. Its filters and searches are no part of it. */
export function useCountVisits(): void {
  const { org_id, flags } = useOrganisation();
  const page = useCurrentPage()?.key;
  useEffect(() => {
    if (!page || !flags.product_analytics) return;
    // A count that goes missing is not worth interrupting anyone for.
    apiFor(org_id)('recordPageVisit', { body: { name: 'Page Visited', page } }).catch(() => {});
  }, [org_id, page, flags.product_analytics]);
}
