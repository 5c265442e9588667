import { INTERACTION_THROTTLE } from '../../src-shared/session/schemas.ts';
import { bridge } from '../host/bridge.ts';

/** Tells the host that the user is there, at most once a second. */
export function reportInteractions(): void {
  let reportedAt = -Infinity;
  const report = (): void => {
    if (performance.now() - reportedAt < INTERACTION_THROTTLE) return;
    reportedAt = performance.now();
    void bridge.invoke('reportInteraction', null);
  };
  for (const type of ['keydown', 'pointerdown', 'pointermove', 'wheel']) {
    addEventListener(type, report, { capture: true, passive: true });
  }
}
