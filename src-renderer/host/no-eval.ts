import { z } from 'zod';

// Imported before any schema is made. Otherwise zod tries `eval`, which the policy forbids.
z.config({ jitless: true });
