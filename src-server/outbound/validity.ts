import type { X509Certificate } from 'node:crypto';

/** It reads the dates as text, because for a damaged one `validToDate` may give any date at all. */
export function validityOf({ validFrom, validTo }: X509Certificate): {
  start: number;
  end: number;
} {
  const [start, end] = [Date.parse(validFrom), Date.parse(validTo)];
  if (Number.isNaN(start + end)) throw new Error('The dates of the certificate are damaged.');
  return { start, end };
}
