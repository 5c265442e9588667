import type { ModuleKey } from './modules.ts';

export interface Attribute {
  /** Lower-case, with underscores: its column in a file, and its field in a query. */
  key: string;
  name: string;
}

/** The fields that only some modules' events have. */
export const MODULE_ATTRIBUTES: Partial<Record<ModuleKey, Attribute[]>> = {};
