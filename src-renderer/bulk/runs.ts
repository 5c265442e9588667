import { useQueries } from '@tanstack/react-query';
import { atom, useAtom } from 'jotai';
import type { BulkEdit, BulkSubject, Tally } from '../../src-shared/bulk/bulk.ts';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { callQuery } from '../data/calls.ts';
import { useOrganisation, useSession } from '../session/current.ts';

/** One customer's share of a selection. */
export interface Share {
  org_id: string;
  name: string;
  total: number;
  /** Left out for everything that matches. */
  ids?: string[];
}

/** What became of a share: its bulk edit, or why there is none. */
export type Part = Share & { edit?: BulkEdit | undefined; refused?: string | undefined };

export interface Run {
  isUndo: boolean;
  parts: Part[];
}

export const BULK_FAILED = 'Bulk Update Operation Failed';

const AT_ONCE = 4;

/** Each customer's share is a request of its own, under the user's rights there. */
export async function forEachShare<Each extends Share, Reply>(
  shares: Each[],
  send: (share: Each) => Promise<Reply>,
): Promise<(Share & { edit?: Reply; refused?: string })[]> {
  const parts: (Share & { edit?: Reply; refused?: string })[] = [];
  const waiting = shares.entries();
  async function work(): Promise<void> {
    for (const [index, share] of waiting) {
      const { org_id, name, total } = share;
      parts[index] = await send(share).then(
        (edit) => ({ org_id, name, total, edit }),
        (error: unknown) => ({ org_id, name, total, refused: messageOf(error) }),
      );
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  const [first] = parts;
  if (first && parts.every((part) => part.refused)) throw new Error(first.refused);
  return parts;
}

const runsAtom = atom<Partial<Record<string, Run>>>({});

/** The window's last bulk edit of this kind. It is still there after a visit to another page. */
export function useRun(subject: BulkSubject): [Run | undefined, (run: Run | undefined) => void] {
  const key = `${useSession().user.id} ${useOrganisation().org_id} ${subject}`;
  const [runs, setRuns] = useAtom(runsAtom);
  return [runs[key], (run) => setRuns((all) => ({ ...all, [key]: run }))];
}

/** The parts as they now stand. Those that were jobs are followed to their end. */
export function useParts(parts: Part[]): Part[] {
  const running = parts.filter(({ edit }) => edit?.result === null);
  const latest = useQueries({
    queries: running.map(({ org_id, edit }) =>
      callQuery(org_id, 'getBulkEdit', { params: { id: edit?.id ?? '' } }),
    ),
  });
  return parts.map((part) => ({ ...part, edit: latest[running.indexOf(part)]?.data ?? part.edit }));
}

export function tallyOf(parts: Part[]): Tally {
  const tallies = parts.map(
    ({ edit, total }) => edit ?? { total, changed: 0, unchanged: 0, failed: total },
  );
  const sum = (key: keyof Tally): number => tallies.reduce((all, it) => all + it[key], 0);
  return {
    total: sum('total'),
    changed: sum('changed'),
    unchanged: sum('unchanged'),
    failed: sum('failed'),
  };
}
