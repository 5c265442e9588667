import { z } from 'zod';

/** In order, the worst first. */
export const Magnitude = z.enum(['high', 'medium', 'low', 'non-threat', 'unclassified']);
export type Magnitude = z.output<typeof Magnitude>;

export const MAGNITUDE_NAMES: Record<Magnitude, string> = {
  high: 'High',
  medium: 'Medium',
  low: 'Low',
  'non-threat': 'Non-threat',
  unclassified: 'Unclassified',
};

export const isWorse = (magnitude: Magnitude, than: Magnitude): boolean =>
  Magnitude.options.indexOf(magnitude) < Magnitude.options.indexOf(than);

/** CVSS's own bands, with critical counted as high. */
export function magnitudeOfCvss(score: number): Magnitude {
  if (score >= 7) return 'high';
  if (score >= 4) return 'medium';
  return score > 0 ? 'low' : 'non-threat';
}
