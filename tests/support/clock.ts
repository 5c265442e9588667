/** A clock that moves only when it is told to. */
export function manualClock(start = Date.UTC(2026, 5, 1, 9)) {
  let now = start;
  const timers = new Set();
  return {
    now: () => now,
    after(milliseconds, action) {
      const timer = { at: now + milliseconds, action };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    /** Time passes, and the timers that fall due fire in order. */
    advance(milliseconds) {
      const end = now + milliseconds;
      for (;;) {
        const [next] = [...timers].sort((one, other) => one.at - other.at);
        if (!next || next.at > end) break;
        timers.delete(next);
        now = Math.max(now, next.at);
        next.action();
      }
      now = end;
    },
    /** The machine sleeps: the wall clock moves on, and the timers stand still. */
    sleep(milliseconds) {
      now += milliseconds;
      for (const timer of timers) timer.at += milliseconds;
    },
  };
}
