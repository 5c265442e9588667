import { atom, getDefaultStore, useAtomValue } from 'jotai';
import { selectAtom } from 'jotai/utils';
import { useMemo } from 'react';
import type { HostState } from '../../src-shared/host/state.ts';
import { ask, bridge } from './bridge.ts';

const store = getDefaultStore();
const received = atom<HostState | null>(null);

const hostState = atom((get) => {
  const state = get(received);
  if (!state) throw new Error('The host has not sent its state yet.');
  return state;
});

/** Mirrors the host's state in this window. Resolves once there is one. */
export async function followHost(): Promise<void> {
  bridge.subscribe((notice) => notice.type === 'state' && store.set(received, notice.state));
  const state = await ask('getState', null);
  store.set(received, (newer) => newer ?? state);
}

// Each state arrives as a fresh copy, so its parts are compared by what they hold.
const isSame = (one: unknown, other: unknown): boolean =>
  JSON.stringify(one) === JSON.stringify(other);

export function useHost<Key extends keyof HostState>(key: Key): HostState[Key] {
  return useAtomValue(useMemo(() => selectAtom(hostState, (state) => state[key], isSame), [key]));
}

/** For code outside React: calls back now, and whenever the selected value changes. */
export function watchHost<Value>(
  select: (state: HostState) => Value,
  react: (value: Value) => void,
): void {
  const selected = selectAtom(hostState, select, isSame);
  store.sub(selected, () => react(store.get(selected)));
  react(store.get(selected));
}
