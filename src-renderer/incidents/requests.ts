import { atom, useAtom, useSetAtom } from 'jotai';
import { useCallback, useEffect } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useWhyNot } from '../session/current.ts';

export type Request =
  | 'assign'
  | 'assignToMe'
  | 'setStatus'
  | 'setPriority'
  | 'comment'
  | 'editTags'
  | 'wait'
  | 'moreActions';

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

/**
 * Offers the incident commands for the incident in hand, but for those that a selection takes.
 * Moving to another drops a request.
 */
export function useIncidentCommands(
  id: string | undefined,
  ensureOpen?: () => void,
  hasSelection = false,
): void {
  const request = useSetAtom(requestAtom);
  const mayComment = !useWhyNot(write('incidents')) && id !== undefined;
  const enabled = mayComment && !hasSelection;
  const asking = (what: Request) => (): void => {
    ensureOpen?.();
    // Letters typed while an earlier request waits for its incident were meant for that one.
    if (id) request((waiting) => waiting ?? { id, what });
  };
  useCommand('assign', asking('assign'), enabled);
  useCommand('assignToMe', asking('assignToMe'), enabled);
  useCommand('setStatus', asking('setStatus'), enabled);
  useCommand('setPriority', asking('setPriority'), enabled);
  useCommand('comment', asking('comment'), mayComment);
  useCommand('editTags', asking('editTags'), enabled);
  useCommand('wait', asking('wait'), enabled);
  useCommand('moreActions', asking('moreActions'), id !== undefined && !hasSelection);
  useEffect(() => () => request(null), [id, request]);
}
