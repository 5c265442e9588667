import { z } from 'zod';
import { SessionPolicy } from '../../src-shared/session/schemas.ts';

export const TypedMinutes = z.coerce
  .number<string | number>('Enter a number of minutes')
  .pipe(SessionPolicy.shape.inactivity_interval);
