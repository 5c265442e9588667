import { atom, getDefaultStore, useAtomValue } from 'jotai';
import { useMemo } from 'react';
import { userIdOf } from '../../src-shared/session/state.ts';
import { ask, bridge } from '../host/bridge.ts';
import { WINDOW_ID } from '../host/keys.ts';
import { watchHost } from '../host/state.ts';
import { useOrganisation } from '../session/current.ts';
import { tellHost } from '../shell/toasts.ts';

const store = getDefaultStore();

/** This window's copy of the drafts, which the host keeps. */
export const draftsAtom = atom<Partial<Record<string, string>>>({});

const hold = (key: string, text: string): void =>
  store.set(draftsAtom, (all) => ({ ...all, [key]: text }));

export function followDrafts(): void {
  let reader: string | null = null;
  bridge.subscribe(
    (notice) => notice.type === 'draft' && notice.by !== WINDOW_ID && hold(notice.key, notice.text),
  );
  watchHost(
    ({ session }) => [userIdOf(session), session.phase === 'locked'] as const,
    ([userId, isLocked]) => {
      if (userId !== reader) store.set(draftsAtom, {});
      reader = userId;
      if (!userId || isLocked) return;
      ask('getDrafts', null).then(
        (kept) =>
          reader === userId &&
          store.set(draftsAtom, (typed) => ({ ...Object.fromEntries(kept), ...typed })),
        // The session has ended or been locked meanwhile, and the next one asks again.
        () => {},
      );
    },
  );
}

/** Changes a draft from wherever, such as to give back the text of a refused comment. */
export function changeDraft(orgId: string, name: string, edit: (text: string) => string): void {
  const key = `${orgId} ${name}`;
  const text = edit(store.get(draftsAtom)[key] ?? '');
  hold(key, text);
  tellHost('setDraft', { key, text, by: WINDOW_ID });
}

interface Draft {
  draft: string;
  setDraft: (text: string) => void;
  /** Removes text that has been saved, and leaves whatever was typed since. */
  dropSent: (sent: string) => void;
}

/** Unsent text about a record. It is one user's, the same in every window, and outlives a time-out. */
export function useDraft(recordId: string): Draft {
  const { org_id } = useOrganisation();
  const key = `${org_id} ${recordId}`;
  return {
    draft: useAtomValue(useMemo(() => atom((get) => get(draftsAtom)[key] ?? ''), [key])),
    setDraft: (text) => changeDraft(org_id, recordId, () => text),
    dropSent: (sent) =>
      changeDraft(org_id, recordId, (text) =>
        text.startsWith(sent) ? text.slice(sent.length).trimStart() : text,
      ),
  };
}
