import { atom, useAtom, useSetAtom } from 'jotai';
import { useCallback, useEffect } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useWhyNot } from '../session/current.ts';

export type Request = 'assign' | 'assignToMe' | 'setStatus' | 'setPriority' | 'comment';

/** What the user has asked of one incident. It waits here while that incident loads. */
const requestAtom = atom<{ id: string; what: Request } | null>(null);

export function useRequest(id: string): [Request | null, (what: Request | null) => void] {
  const [request, setRequest] = useAtom(requestAtom);
  const set = useCallback(
    (what: Request | null) => setRequest(what && { id, what }),
    [id, setRequest],
  );
  return [request?.id === id ? request.what : null, set];
}

/** Offers the incident commands for the incident in hand. Moving to another drops a request. */
export function useIncidentCommands(id: string | undefined, ensureOpen?: () => void): void {
  const request = useSetAtom(requestAtom);
  const enabled = !useWhyNot(write('incidents')) && id !== undefined;
  const asking = (what: Request) => (): void => {
    ensureOpen?.();
    // Letters typed while an earlier request waits for its incident were meant for that one.
    if (id) request((waiting) => waiting ?? { id, what });
  };
  useCommand('assign', asking('assign'), enabled);
  useCommand('assignToMe', asking('assignToMe'), enabled);
  useCommand('setStatus', asking('setStatus'), enabled);
  useCommand('setPriority', asking('setPriority'), enabled);
  useCommand('comment', asking('comment'), enabled);
  useEffect(() => () => request(null), [id, request]);
}
