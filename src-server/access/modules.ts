import { type Expression, sql as raw, type SqlBool } from 'kysely';
import { readableModules, type Rights } from '../../src-shared/access/rights.ts';
import { ModuleKey } from '../../src-shared/events/modules.ts';

export const seesEveryModule = (rights: Rights): boolean =>
  readableModules(rights).length === ModuleKey.options.length;

/** Keeps the rows of the modules that the viewer may read. It costs nothing when that is all. */
export function inReadableModule({ rights }: { rights: Rights }): Expression<SqlBool> {
  if (seesEveryModule(rights)) return raw`1 = 1`;
  return raw`module in (${raw.join(['', ...readableModules(rights)])})`;
}
