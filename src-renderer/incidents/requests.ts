import { atom, useSetAtom } from 'jotai';
import { useEffect } from 'react';
import { useCommand } from '../commands/dispatch.ts';
import { useOrganisation } from '../session/current.ts';

export type Request = 'assign' | 'assignToMe' | 'setStatus' | 'setPriority' | 'comment';

/** What the user has asked of the open incident. It waits here while that incident loads. */
export const requestAtom = atom<Request | null>(null);

export function useIncidentCommands(hasIncident: boolean, ensureOpen?: () => void): void {
  const request = useSetAtom(requestAtom);
  const enabled = useOrganisation().allow_writes && hasIncident;
  const asking = (what: Request) => (): void => {
    ensureOpen?.();
    request(what);
  };
  useCommand('assign', asking('assign'), enabled);
  useCommand('assignToMe', asking('assignToMe'), enabled);
  useCommand('setStatus', asking('setStatus'), enabled);
  useCommand('setPriority', asking('setPriority'), enabled);
  useCommand('comment', asking('comment'), enabled);
  useEffect(() => () => request(null), [request]);
}
