import { useCallback, useLayoutEffect, useRef } from 'react';

/** For a handler that stays on screen after the render that made it: it runs the newest one. */
export function useLatest<Parts extends unknown[]>(
  handler: (...parts: Parts) => void,
): (...parts: Parts) => void {
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  return useCallback((...parts: Parts) => latest.current(...parts), []);
}
