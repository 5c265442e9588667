import { atom, useAtom, useSetAtom } from 'jotai';
import { useEffect } from 'react';
import type { CommandId } from '../../src-shared/commands/registry.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { VIP_MODULES } from '../../src-shared/events/attributes.ts';
import { holdsCredentials } from '../../src-shared/events/credentials.ts';
import type { Event } from '../../src-shared/events/event.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useRequest } from '../incidents/requests.ts';
import { useWhyNot } from '../session/current.ts';

/** The command that the user has given for one event. It waits here while that event loads. */
const requestAtom = atom<{ id: string; what: CommandId } | null>(null);

export function useEventRequest(id: string): [CommandId | null, (what: CommandId | null) => void] {
  const [request, setRequest] = useAtom(requestAtom);
  return [request?.id === id ? request.what : null, (what) => setRequest(what && { id, what })];
}

/** Offers the commands for the event in hand, but for those that a selection takes. */
export function useEventCommands(
  event: Pick<Event, 'id' | 'module'> | undefined,
  ensureOpen?: () => void,
  hasSelection = false,
): void {
  const { id = '', module = 'ports' } = event ?? {};
  const request = useSetAtom(requestAtom);
  const [, askCommentBox] = useRequest(id);
  const mayChange = !useWhyNot(write('events'), write(module)) && event !== undefined;
  const enabled = mayChange && !hasSelection;
  const mayGroup = !useWhyNot(write('incidents')) && enabled;
  const asking = (what: CommandId) => (): void => {
    ensureOpen?.();
    if (what === 'comment') askCommentBox(what);
    else request((waiting) => waiting ?? { id, what });
  };
  useCommand('assign', asking('assign'), enabled);
  useCommand('assignToMe', asking('assignToMe'), enabled);
  useCommand('setStatus', asking('setStatus'), enabled);
  useCommand('setPriority', asking('setPriority'), enabled, 'Set magnitude…');
  useCommand('editTags', asking('editTags'), enabled);
  useCommand('comment', asking('comment'), mayChange);
  useCommand('toggleFlag', asking('toggleFlag'), enabled);
  useCommand('toggleVip', asking('toggleVip'), enabled && VIP_MODULES.includes(module));
  useCommand(
    'setCredentialStatus',
    asking('setCredentialStatus'),
    enabled && holdsCredentials(module),
  );
  useCommand('chooseIncident', asking('chooseIncident'), mayGroup);
  useEffect(() => () => request(null), [id, request]);
}
