import { useState } from 'react';

/**
 * The open record of a list that has no call for one record. It stays after it has left the rows,
 * by a filter or a turn of the page. The function takes a newer version, such as a write's reply.
 */
export function useOpenRow<Row extends { id: string }>(
  rows: Row[] | undefined,
  open: string | undefined,
): [Row | undefined, (row: Row) => void] {
  const listed = rows?.find(({ id }) => id === open);
  const [seen, see] = useState(listed);
  const [kept, keep] = useState(listed);
  if (listed && listed !== seen) {
    see(listed);
    keep(listed);
  }
  return [listed ?? (kept?.id === open ? kept : undefined), keep];
}
