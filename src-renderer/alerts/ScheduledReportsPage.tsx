import { Callout, NonIdealState } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { OWNERS_ONLY, type ReportSchedule } from '../../src-shared/alerts/report-schedules.ts';
import { PERIOD_NAMES } from '../../src-shared/alerts/settings.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { displayName } from '../../src-shared/members/member.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { Picker } from '../forms/Picker.tsx';
import type { GridColumn } from '../grid/column.ts';
import { ListParams, useListView } from '../grid/list-view.ts';
import { RecordList } from '../grid/RecordList.tsx';
import { SearchBox } from '../grid/SearchBox.tsx';
import { useOpenRow } from '../grid/use-open-row.ts';
import { useWhyNot } from '../session/current.ts';
import { Facts } from '../shell/Facts.tsx';
import { PaneBar } from '../shell/PaneBar.tsx';
import { NoMatch } from '../shell/States.tsx';
import { exactTime, Time } from '../shell/Time.tsx';
import { toast, toastError } from '../shell/toasts.ts';
import { RuleLink } from './destination-parts.tsx';
import { LAST_DELIVERY, Outcome } from './outcomes.tsx';
import { TrySending } from './TrySending.tsx';

const STOPPED = 'Its rule is disabled';

const whenOf = ({ report: { frequency, hour, minute, meridiem } }: ReportSchedule): string =>
  `${PERIOD_NAMES[frequency]} at ${hour}:${`${minute}`.padStart(2, '0')} ${meridiem}`;

const COLUMNS: GridColumn<ReportSchedule>[] = [
  {
    key: 'title',
    name: 'Report',
    width: 160,
    grows: true,
    look: 'headline',
    text: (it) => it.report.title,
  },
  { key: 'rule', name: 'Rule', width: 160, givesWay: 2, text: (it) => it.rule_title },
  { key: 'when', name: 'When', width: 210, givesWay: 3, text: whenOf },
  { key: 'owner', name: 'Owner', width: 120, givesWay: 1, text: (it) => it.owner_name },
  {
    key: 'next',
    name: 'Next',
    width: 76,
    text: (it) => it.next_run_at,
    render: (it) =>
      it.next_run_at ? <Time at={it.next_run_at} /> : <span title={STOPPED}>Stopped</span>,
  },
  LAST_DELIVERY,
];

export function ScheduledReportsPage(): ReactNode {
  const view = useListView(ListParams);
  const { page, limit, q, open } = view.params;
  const query = useCall(
    'listReportSchedules',
    { body: { page, limit, search: q } },
    { keepPrevious: true },
  );
  const [schedule] = useOpenRow(query.data?.items, open);
  return (
    <RecordList
      noun="scheduled report"
      columns={COLUMNS}
      {...{ query, view }}
      toolbar={<SearchBox view={view} placeholder="Search reports and rules" />}
      empty={
        q ? (
          <NoMatch what="rule reports" onClear={() => view.set({ q: '' })} />
        ) : (
          <NonIdealState
            icon="calendar"
            title="No rule sends a report yet"
            description="An alert rule can mail the events that it matches every day, week or month."
            action={<Link to="/rules">Go to the alert rules</Link>}
          />
        )
      }
      pane={(id, onClose) => schedule && <SchedulePane key={id} {...{ schedule, onClose }} />}
    />
  );
}

function SchedulePane({
  schedule,
  onClose,
}: {
  schedule: ReportSchedule;
  onClose: () => void;
}): ReactNode {
  const { id, report, menu_key, groups, next_run_at, last_delivery } = schedule;
  const { mutateAsync: send } = useWrite('sendScheduledReport');
  const { mutate: give } = useWrite('setReportScheduleOwner');
  const people = useCall('listAssignees', { query: { menu_key, limit: LIMITS.pageRows } }).data;
  const whyNot = useWhyNot(write('reports')) ?? (schedule.may_change ? undefined : OWNERS_ONLY);
  const owner = (
    <Picker
      name="Owner"
      choices={people?.items.map((it) => ({ value: it.id, label: displayName(it) })) ?? []}
      selected={schedule.owner_id ?? ''}
      disabledBecause={whyNot}
      onPick={(owner_id) =>
        give(
          { body: { ids: [id], owner_id } },
          {
            onSuccess: () => toast('success', 'Changed the owner'),
            onError: (error) => toastError('Failed to change the owner', error),
          },
        )
      }
    >
      {schedule.owner_name ?? 'None'}
    </Picker>
  );
  return (
    <article className="pane" aria-label="Scheduled report">
      <header>
        <PaneBar onClose={onClose}>
          <span className="muted">Scheduled report</span>
          <Link to={`/settings/deliveries?rule=${id}`}>Show its deliveries</Link>
        </PaneBar>
        <h1>{report.title}</h1>
      </header>
      <TrySending
        text="Send now"
        about="The schedule stays as it is."
        disabledBecause={whyNot ?? (next_run_at ? undefined : STOPPED)}
        send={() => send({ params: { id } })}
      />
      <section className="stack">
        {last_delivery?.reason && (
          <Callout compact intent="warning">
            {last_delivery.reason}
          </Callout>
        )}
        <Facts
          facts={[
            ['Rule', <RuleLink key="rule" id={id} title={schedule.rule_title} />],
            ['Module', MODULE_NAMES[menu_key]],
            ['When', `${whenOf(schedule)} (${schedule.time_zone})`],
            ['Next', next_run_at ? exactTime(next_run_at) : STOPPED],
            ['To', revealInvisible([...groups, ...report.emails].join(', '))],
            ['Last delivery', <Outcome key="last" of={last_delivery} />],
            ['Owner', owner],
          ]}
        />
        <p className="muted">
          It holds only what its owner may read. Change its time and recipients in its rule.
        </p>
      </section>
    </article>
  );
}
