import type { Kysely } from 'kysely';
import type { PgBoss } from 'pg-boss';
import type { Change } from '../../src-shared/changes/calls.ts';
import type { Cancel } from '../../src-shared/time/clock.ts';
import type { Schema } from './schema.ts';

export type Sql = Kysely<Schema>;

export type DatabaseLocation = ({ file: string } | { url: string }) & { keyFile?: string };

export interface Transaction {
  sql: Sql;
  /** Tells listeners in every thread and process, once the transaction has committed. */
  announce(change: Change): void;
  /** Hands a job that this transaction has stored to whatever dispatches jobs here. */
  dispatch: (job: JobToDispatch) => void;
}

export type JobToDispatch = Pick<Schema['jobs'], 'id' | 'org_id' | 'kind'>;

export const SWEEP_QUEUE = 'sweep';

export type Thread = 'requests' | 'jobs';

export type Demand = 'idle' | 'busy' | 'unknown';

/** For how long after a person's write more are expected. */
export const DEMAND_LASTS = 10_000;

export interface ChangeListener {
  onChanges(changes: Change[]): void;
  /** Some changes may have gone unheard. */
  onGap?(): void;
  /** pg-boss has a new job of this kind. */
  onDispatch?(kind: string): void;
}

/** A database. All that differs between SQLite and PostgreSQL is behind this. */
export interface Store {
  readonly kind: 'sqlite' | 'postgres';
  readonly file: string | null;
  /** What dispatches a team's jobs. A local workspace's runner looks in their table. */
  readonly boss: PgBoss | null;
  /** Refuses to write. */
  readonly read: Sql;
  /**
   * Runs `work` in one transaction, which is on disk when this resolves. Transactions with the
   * same scope run one after another, so `work` needs no locks. It must await nothing but SQL.
   */
  write<Result>(scope: string, work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  /** Whether people have been writing in a scope lately, by which a job can size its transactions. */
  demand(scope: string): Demand;
  listen(listener: ChangeListener): Cancel;
  /** Translates a migration's statement, which is written for SQLite. */
  translate(statement: string): string;
  /** Copies the data as it stands at a schema version, and says where the copy is. */
  backUp(version: number): Promise<string>;
  close(): Promise<void>;
}
