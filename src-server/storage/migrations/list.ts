import { accounts } from './0001-accounts.ts';
import { filesAndJobs } from './0002-files-and-jobs.ts';
import { findings } from './0003-findings.ts';
import { tenancy } from './0004-tenancy.ts';
import { signIn } from './0005-sign-in.ts';
import { operations } from './0006-operations.ts';
import { shell } from './0007-shell.ts';
import { events } from './0008-events.ts';
import { bulkAndSla } from './0009-bulk-and-sla.ts';
import { discussion } from './0010-discussion.ts';
import { countTriggers, lists } from './0011-lists.ts';
import { search } from './0012-search.ts';
import { intake } from './0013-intake.ts';
import { rules } from './0014-rules.ts';
import { alerts } from './0015-alerts.ts';
import { coverage } from './0016-coverage.ts';
import { scans } from './0017-scans.ts';
import { assets } from './0018-assets.ts';
import { vendors } from './0019-vendors.ts';
import { takedowns } from './0020-takedowns.ts';
import { lookalikes } from './0021-lookalikes.ts';
import { purchases } from './0022-purchases.ts';
import { intel } from './0023-intel.ts';
import { nexus } from './0024-nexus.ts';
import { recurringReports } from './0025-recurring-reports.ts';
import { dashboards } from './0026-dashboards.ts';
import { executiveReports } from './0027-executive-reports.ts';
import { assistants } from './0028-assistants.ts';
import { moves } from './0029-moves.ts';
import { circumstances } from './0030-circumstances.ts';
import { arrivals, scale } from './0031-scale.ts';
import { markings } from './0032-markings.ts';

export interface Migration {
  name: string;
  /** SQL statements, each ended by a semicolon at the end of a line. */
  statements: string;
  /** Further statements, where the databases have no way in common. */
  only?: Record<'sqlite' | 'postgres', string>;
}

/** A migration's number is its place here. Once released, it is never changed or moved. */
export const MIGRATIONS: Migration[] = [
  { name: 'accounts', statements: accounts },
  { name: 'files and jobs', statements: filesAndJobs },
  { name: 'findings', statements: findings },
  { name: 'tenancy', statements: tenancy },
  { name: 'sign-in', statements: signIn },
  { name: 'operations', statements: operations },
  { name: 'shell', statements: shell },
  { name: 'events and tags', statements: events },
  { name: 'bulk actions and SLA', statements: bulkAndSla },
  { name: 'discussion', statements: discussion },
  { name: 'lists', statements: lists, only: countTriggers },
  { name: 'search', statements: '', only: search },
  { name: 'intake', statements: intake },
  { name: 'rules', statements: rules },
  { name: 'alerts', statements: alerts },
  { name: 'coverage', statements: coverage },
  { name: 'scans', statements: scans },
  { name: 'assets', statements: assets },
  { name: 'vendors', statements: vendors },
  { name: 'takedowns', statements: takedowns },
  { name: 'lookalikes', statements: lookalikes },
  { name: 'purchases', statements: purchases },
  { name: 'threat intelligence', statements: intel },
  { name: 'nexus', statements: nexus },
  { name: 'recurring reports', statements: recurringReports },
  { name: 'dashboards', statements: dashboards },
  { name: 'executive reports', statements: executiveReports },
  { name: 'assistants', statements: assistants },
  { name: 'moves', statements: moves },
  { name: 'circumstances', statements: circumstances },
  { name: 'scale', statements: arrivals, only: scale },
  { name: 'markings', statements: markings },
];
