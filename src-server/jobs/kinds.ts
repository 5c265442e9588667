import type { ChangeKind } from '../../src-shared/changes/calls.ts';
import { type MenuPermission, read, write } from '../../src-shared/contract/permissions.ts';
import type { JobKind } from '../../src-shared/jobs/calls.ts';
import type { UserCommand } from '../storage/command.ts';
import type { Row } from '../storage/rows.ts';
import type { World } from '../world.ts';

export interface JobRun {
  world: World;
  job: Row<'jobs'>;
  /**
   * Runs one step in a transaction and records the progress with it. It throws if the job has
   * been cancelled or taken over, so a step takes effect once or not at all.
   */
  step: <Result>(
    progress: number,
    work: (command: UserCommand) => Promise<Result>,
  ) => Promise<Result>;
}

interface JobDefinition {
  /** What the job's owner must still be allowed at each step. */
  permission: MenuPermission;
  /** The list that shows these jobs, besides the list of all running ones. */
  shownIn?: ChangeKind;
  /** How many may run at once in one runner. */
  concurrency: number;
  /** Must be able to carry on from its last step. Loaded on use, to keep the start quick. */
  load: () => Promise<(run: JobRun) => Promise<void>>;
}

export const JOB_KINDS: Record<JobKind, JobDefinition> = {
  import: {
    permission: write('imports'),
    shownIn: 'imports',
    concurrency: 2,
    load: async () => (await import('../imports/job.ts')).runImport,
  },
  report: {
    permission: read('reports'),
    concurrency: 2,
    load: async () => (await import('../reports/job.ts')).runReport,
  },
};
