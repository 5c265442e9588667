/** The parts of `later-parts.ts` are fetched once the first page is drawn, or as soon as one is shown. */
import { Dialog, DialogBody } from '@blueprintjs/core';
import { atom, getDefaultStore, useAtomValue } from 'jotai';
import { type ComponentType, createElement, type ReactNode, useEffect, useState } from 'react';
import type * as LaterParts from './later-parts.ts';
import { NotFetched } from './lazy-page.tsx';
import { Skeleton } from './States.tsx';

type Parts = typeof LaterParts;

const store = getDefaultStore();
const fetched = atom<Parts | undefined>(undefined);
let fetching: Promise<void> | undefined;

const fetchParts = (): Promise<void> =>
  (fetching ??= import('./later-parts.ts').then(
    (parts) => store.set(fetched, parts),
    (error: unknown) => {
      fetching = undefined;
      throw error;
    },
  ));

/** If this fails, the first part to be shown tries again, and says so if it fails too. */
export const fetchLaterParts = (): void => void fetchParts().catch(() => {});

/** Undefined until they are here. */
export const useLaterParts = (): Parts | undefined => useAtomValue(fetched);

type Picking<Props> = (parts: Parts) => ComponentType<Props>;

/** `around` places what stands in for the part meanwhile: a skeleton, or why it has not come. */
export function later<Props extends object>(
  pick: Picking<Props>,
  around: (standIn: ReactNode, props: Props) => ReactNode = (standIn) => standIn,
): ComponentType<Props> {
  return function Later(props: Props): ReactNode {
    const parts = useLaterParts();
    const [error, setError] = useState<unknown>();
    useEffect(() => void fetchParts().catch(setError), []);
    if (parts) return createElement(pick(parts), props);
    return around(error ? <NotFetched error={error} /> : <Skeleton lines={4} />, props);
  };
}

/** It is a dialog from the first moment, so that keys meant for it do not reach the list. */
export const laterDialog = <Props extends { onClose: () => void }>(
  pick: Picking<Props>,
): ComponentType<Props> =>
  later(pick, (standIn, { onClose }) => (
    <Dialog isOpen title="Loading" onClose={onClose}>
      <DialogBody>{standIn}</DialogBody>
    </Dialog>
  ));
