import { useAtomValue } from 'jotai';
import { type ReactNode, useState } from 'react';
import { count } from '../../src-shared/text/count.ts';
import { useCommand } from '../commands/dispatch.ts';
import { isExtrasKey } from '../comments/extras.ts';
import { Confirm } from '../forms/Confirm.tsx';
import { ask } from '../host/bridge.ts';
import { useHost } from '../host/state.ts';
import { draftsAtom } from '../incidents/drafts.ts';
import { tellHost } from '../shell/toasts.ts';

/** What logging out would leave unsent, as a warning. Null when there is nothing. */
export function useUnsentWarning(): string | null {
  const changes = useHost('unsent').length;
  const keepsWork = useHost('keeps_work');
  const drafts = Object.entries(useAtomValue(draftsAtom)).filter(
    ([key, text]) => text?.trim() && !isExtrasKey(key),
  ).length;
  const parts = [changes && count(changes, 'unsent change'), drafts && count(drafts, 'draft')];
  if (changes + drafts === 0) return null;
  const fate = keepsWork
    ? 'Your work stays here, encrypted, and reaches nobody until you sign in here again.'
    : 'Your work cannot be stored here, and is lost if Picket closes before you sign in again.';
  return `You have ${parts.filter(Boolean).join(' and ')}. ${fate}`;
}

/** The command to log out, which asks first if there is unsent work. */
export function LogOut(): ReactNode {
  const warning = useUnsentWarning();
  const [isAsking, setAsking] = useState(false);
  useCommand('signOut', () => (warning ? setAsking(true) : tellHost('signOut', null)));
  if (!isAsking) return null;
  return (
    <Confirm
      action="Log out"
      onConfirm={() => ask('signOut', null)}
      onClose={() => setAsking(false)}
    >
      <p>{warning ?? 'All your work has been sent.'}</p>
    </Confirm>
  );
}
