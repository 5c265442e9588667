import { sql as raw } from 'kysely';
import type { Rights } from '../../src-shared/access/rights.ts';
import type { Viewer } from '../http/handler.ts';
import { type LookUp, ownerColumn } from '../storage/queries.ts';
import type { Sql } from '../storage/store.ts';
import type { Where } from './sql.ts';

/** The records that a query runs over: those of organisations where one user reads the same modules. */
export interface Scope {
  sql: Sql;
  userId: string;
  rights: Rights;
  orgIds: string[];
}

export const scopeOf = ({ sql, userId, rights, orgId }: Viewer): Scope => ({
  sql,
  userId,
  rights,
  orgIds: [orgId],
});

export const inScope = ({ sql, orgIds }: Scope, lookUp: LookUp = 'all'): Where =>
  raw`${ownerColumn(sql, lookUp)} in (${raw.join(orgIds)})`;
