import { z } from 'zod';

// Imported before any schema is made. Otherwise zod compiles each one on its first use with `eval`,
// which a window's policy forbids, and which costs a host more at its start than it saves later.
z.config({ jitless: true });
