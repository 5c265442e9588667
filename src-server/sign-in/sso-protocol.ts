import { z } from 'zod';
import type { Row } from '../storage/rows.ts';
import type { World } from '../world.ts';

export type Configuration = Row<'sso_configurations'>;

/** What an identity provider says of someone. Only the subject identifies them. */
export const Claims = z.object({
  subject: z.string(),
  email: z.string().nullable(),
  first_name: z.string(),
  second_name: z.string(),
});
export type Claims = z.output<typeof Claims>;

/** One trip to an identity provider, as both of its halves see it. */
export interface Trip {
  world: World;
  configuration: Configuration;
  callbackUrl: string;
  state: string;
  /** A value that is the same in both halves, and that nobody who sees the state can work out. */
  secretFor: (use: string) => string;
}

export interface Protocol {
  /** Where to send the browser. */
  begin(trip: Trip): Promise<string>;
  /** Checks what the browser brought back, and throws if it is not the answer to this trip. */
  verify(trip: Trip, answer: URLSearchParams): Promise<Claims>;
}

/** The first of some claims that holds text. */
export const firstText = (...values: unknown[]): string | undefined =>
  values.flat().find((value): value is string => typeof value === 'string' && value !== '');
