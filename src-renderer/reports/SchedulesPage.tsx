import { AnchorButton, Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { OWNERS_ONLY } from '../../src-shared/alerts/report-schedules.ts';
import { PERIOD_NAMES } from '../../src-shared/alerts/settings.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { FORMAT_NAMES, formatsOf } from '../../src-shared/reports/options.ts';
import type { RecurringReport } from '../../src-shared/reports/recurring.ts';
import { REPORT_TYPES } from '../../src-shared/reports/kinds.ts';
import { count } from '../../src-shared/text/count.ts';
import { Outcome } from '../alerts/outcomes.tsx';
import { useCall, useWrite } from '../data/calls.ts';
import { failWith } from '../data/failures.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Confirm } from '../forms/Confirm.tsx';
import { ListParams, useListView } from '../grid/list-view.ts';
import { useHost } from '../host/state.ts';
import { useOrganisation, useSession, useWhyNot } from '../session/current.ts';
import { Time } from '../shell/Time.tsx';
import { tellHost, toastError } from '../shell/toasts.ts';
import { JobMark, ListPage } from './ListPage.tsx';
import { ScheduleDialog } from './ScheduleDialog.tsx';

export function SchedulesPage(): ReactNode {
  const view = useListView(ListParams);
  const { page, limit } = view.params;
  const ofRules = useCall('countReportSchedules', { query: {} }).data?.total;
  return (
    <ListPage
      title="Scheduled reports"
      view={view}
      query={useCall('listRecurringReports', { query: { page, limit } }, { keepPrevious: true })}
      action={
        <ActionButton
          intent="primary"
          icon="plus"
          text="Schedule a report…"
          disabledBecause={useWhyNot(write('reports'))}
        >
          {(onClose) => <ScheduleDialog onClose={onClose} />}
        </ActionButton>
      }
      empty={{
        icon: 'calendar',
        title: 'Nothing is scheduled yet',
        description:
          'Any report can be mailed every day, week or month. The desktop app can also save it in a folder.',
      }}
      headings={['Report', 'When', 'To', 'Creator', 'Last run', 'Last mail']}
      line={(report) => <Line report={report} />}
    >
      {Boolean(ofRules) && (
        <p>
          <Link to="/settings/scheduled-reports">
            {count(ofRules ?? 0, 'more report')}, of alert rules
          </Link>
        </p>
      )}
    </ListPage>
  );
}

function Line({ report }: { report: RecurringReport }): ReactNode {
  const { id, request, emails, group_ids, last_run, next_run_at } = report;
  const whyNot = useWhyNot(write('reports')) ?? (report.may_change ? undefined : OWNERS_ONLY);
  const { mutateAsync: remove } = useWrite('deleteRecurringReport');
  const run = useWrite('runRecurringReport');
  const look = { variant: 'minimal', disabledBecause: whyNot } as const;
  const formats = formatsOf(request).map((it) => FORMAT_NAMES[it]);
  return (
    <>
      <th scope="row">
        {request.name}
        <div className="muted">{[REPORT_TYPES[request.type].name, ...formats].join(' · ')}</div>
      </th>
      <td>
        {PERIOD_NAMES[report.frequency]} at {report.time} ({report.time_zone})
        <div className="muted">{next_run_at ? <Time at={next_run_at} /> : 'Paused'}</div>
      </td>
      <td>
        <div>
          {[...emails, ...(group_ids.length > 0 ? [count(group_ids.length, 'group')] : [])].join(
            ', ',
          )}
        </div>
        <Folder report={report} />
      </td>
      <td>{report.created_by_name}</td>
      <td>
        {last_run ? (
          <>
            <JobMark job={last_run} /> <Time at={last_run.created_at} />
          </>
        ) : (
          <span className="muted">None yet</span>
        )}
      </td>
      <td>
        <Outcome of={report.last_delivery} />
      </td>
      <td className="actions whole">
        <AnchorButton
          variant="minimal"
          size="small"
          text="Run now"
          disabled={Boolean(whyNot)}
          title={whyNot}
          loading={run.isPending}
          onClick={() =>
            run.mutate(
              { params: { id } },
              { onError: (error) => toastError('Failed to generate the report', error) },
            )
          }
        />
        <ActionButton {...look} icon="edit" aria-label={`Edit ${request.name}`}>
          {(onClose) => <ScheduleDialog report={report} onClose={onClose} />}
        </ActionButton>
        <ActionButton {...look} icon="trash" aria-label={`Delete ${request.name}`}>
          {(onClose) => (
            <Confirm
              action="Delete"
              onClose={onClose}
              onConfirm={() =>
                remove({ params: { id } }).catch(failWith('Failed to delete the report'))
              }
            >
              Stop making “{request.name}”? The files that it has made stay.
            </Confirm>
          )}
        </ActionButton>
      </td>
    </>
  );
}

/** Where this computer saves it. Its files are only for whoever it runs as. */
function Folder({ report: { id, saved_by } }: { report: RecurringReport }): ReactNode {
  const { org_id } = useOrganisation();
  const { user } = useSession();
  const desktop = useHost('desktop');
  if (!desktop || saved_by !== user.id) return null;
  const folder = desktop.report_folders.find((it) => it.id === id)?.folder;
  const look = { variant: 'minimal', size: 'small' } as const;
  return (
    <>
      <Button
        {...look}
        icon="folder-close"
        text={folder ?? 'Save to a folder…'}
        onClick={() => tellHost('chooseReportFolder', { org_id, id })}
      />
      {folder && (
        <Button
          {...look}
          icon="cross"
          aria-label="Stop saving it"
          onClick={() => tellHost('forgetReportFolder', { id })}
        />
      )}
    </>
  );
}
