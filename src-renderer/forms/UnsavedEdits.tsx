import { createContext, type ReactNode, use, useEffect, useEffectEvent, useState } from 'react';
import { type Location, useBlocker } from 'react-router';
import { Question } from '../shell/Question.tsx';

const Forms = createContext<Set<() => boolean> | null>(null);

/** A search or a filter leaves a form on screen, and so does a link that names no organisation. */
function leavesForms(from: Location, to: Location): boolean {
  const [here, there] = [new URLSearchParams(from.search), new URLSearchParams(to.search)];
  const differs = (name: string): boolean => here.get(name) !== there.get(name);
  return (
    from.pathname !== to.pathname ||
    differs('open') ||
    differs('tab') ||
    (there.has('org') && here.has('org') && differs('org'))
  );
}

/** Asks before a move to another page, record, tab or organisation drops the edits in its forms. */
export function UnsavedEdits({ children }: { children: ReactNode }): ReactNode {
  const [forms] = useState(() => new Set<() => boolean>());
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      leavesForms(currentLocation, nextLocation) && [...forms].some((isUnsaved) => isUnsaved()),
  );
  return (
    <Forms value={forms}>
      {children}
      {blocker.state === 'blocked' && (
        <Question
          intent="danger"
          cancelButtonText="Keep editing"
          confirmButtonText="Discard"
          onCancel={() => blocker.reset()}
          onConfirm={() => blocker.proceed()}
        >
          Your changes are not saved. Discard them?
        </Question>
      )}
    </Forms>
  );
}

/** Makes a form known to the `UnsavedEdits` around it, if there is one. */
export function useUnsavedEdits(isUnsaved: () => boolean): void {
  const forms = use(Forms);
  const check = useEffectEvent(isUnsaved);
  useEffect(() => {
    const entry = (): boolean => check();
    forms?.add(entry);
    return () => void forms?.delete(entry);
  }, [forms]);
}
