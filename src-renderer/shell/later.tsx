/** The parts of `later-parts.ts` are fetched once the first page is drawn, or as soon as one is shown. */
import { atom, getDefaultStore, useAtomValue } from 'jotai';
import { type ComponentType, createElement, type ReactNode, useEffect } from 'react';
import type * as LaterParts from './later-parts.ts';
import { Skeleton } from './States.tsx';

type Parts = typeof LaterParts;

const store = getDefaultStore();
const fetched = atom<{ parts: Parts } | { error: unknown } | null>(null);
let fetching: Promise<void> | undefined;

export function fetchLaterParts(): void {
  fetching ??= import('./later-parts.ts').then(
    (parts) => store.set(fetched, { parts }),
    (error: unknown) => store.set(fetched, { error }),
  );
}

/** Undefined until they are here. */
export function useLaterParts(): Parts | undefined {
  const outcome = useAtomValue(fetched);
  if (outcome && 'error' in outcome) throw outcome.error;
  return outcome?.parts;
}

type Picking<Props> = (parts: Parts) => ComponentType<Props>;

export function later<Props extends object>(
  pick: Picking<Props>,
  meanwhile: ReactNode = null,
): ComponentType<Props> {
  return function Later(props: Props): ReactNode {
    const parts = useLaterParts();
    useEffect(fetchLaterParts, []);
    return parts ? createElement(pick(parts), props) : meanwhile;
  };
}

export const laterPage = <Props extends object>(pick: Picking<Props>): ComponentType<Props> =>
  later(pick, <Skeleton lines={12} />);
