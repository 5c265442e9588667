const UNITS = [
  ['d', 24 * 60],
  ['h', 60],
  ['m', 1],
] as const;

/** "1h 40m". With `parts`, only the largest units. */
export function formatMinutes(minutes: number, parts: number = UNITS.length): string {
  let left = minutes;
  const amounts = UNITS.filter(([, size]) => minutes >= size).map(([unit, size]) => {
    const amount = Math.floor(left / size);
    left -= amount * size;
    return amount > 0 ? `${amount}${unit}` : '';
  });
  return amounts.slice(0, parts).filter(Boolean).join(' ') || '0m';
}

/** A target, in hours at most, because a business day has fewer than 24. */
export const formatTarget = (minutes: number): string =>
  [minutes >= 60 && `${Math.floor(minutes / 60)}h`, minutes % 60 > 0 && `${minutes % 60}m`]
    .filter(Boolean)
    .join(' ');

/** Reads "4h", "1h 30m" or "45 minutes". Null for anything else, a bare number included. */
export function parseTarget(typed: string): number | null {
  const found = /^(?:(\d+(?:\.\d+)?)\s*h(?:rs?|ours?)?)?\s*(?:(\d+)\s*m(?:ins?|inutes?)?)?$/i.exec(
    typed.trim(),
  );
  return found?.[0] ? Math.round(Number(found[1] ?? 0) * 60) + Number(found[2] ?? 0) : null;
}
