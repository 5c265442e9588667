import { MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import type { Incident } from '../../src-shared/incidents/incident.ts';
import {
  priorityLabel,
  statusLabel,
  VALIDATION_NAMES,
} from '../../src-shared/incidents/lifecycle.ts';
import type { QueuedIncident } from '../../src-shared/incidents/lists.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { MagnitudeMark, PriorityMark, StatusMark } from '../events/Marks.tsx';
import type { GridColumn } from '../grid/column.ts';
import { timeColumn } from '../grid/time-column.tsx';
import { Due, dueText } from '../sla/Due.tsx';

export const INCIDENT_COLUMNS: GridColumn<Incident>[] = [
  {
    key: 'id',
    name: 'Incident',
    width: 96,
    look: 'mono',
    text: (it) => it.incident_display_id,
    render: (it) => (
      <span
        className={it.isRead ? 'read-mark' : 'read-mark unread'}
        title={it.isRead ? undefined : 'Unread'}
      >
        {it.incident_display_id}
      </span>
    ),
  },
  {
    key: 'priority',
    name: 'Priority',
    width: 72,
    firstOrder: 'asc',
    text: (it) => priorityLabel(it.priority),
    render: (it) => <PriorityMark {...it} />,
  },
  {
    key: 'title',
    name: 'Title',
    look: 'headline',
    width: 180,
    wants: 250,
    grows: true,
    firstOrder: 'asc',
    text: (it) => it.title,
  },
  { key: 'host', name: 'Host', width: 204, look: 'mono', firstOrder: 'asc', text: (it) => it.host },
  {
    key: 'status',
    name: 'Status',
    width: 116,
    firstOrder: 'asc',
    text: (it) => statusLabel(it.status, it.close_reason),
    render: (it) => <StatusMark {...it} />,
  },
  {
    key: 'due_at',
    givesWay: 6,
    name: 'SLA',
    width: 118,
    firstOrder: 'asc',
    text: (it) => dueText(it, Date.now()),
    render: (it) => <Due incident={it} />,
  },
  {
    key: 'assignee',
    givesWay: 4,
    name: 'Assignee',
    width: 116,
    firstOrder: 'asc',
    text: (it) => it.assignee_name,
  },
  {
    key: 'menu_key',
    givesWay: 2,
    name: 'Module',
    width: 132,
    firstOrder: 'asc',
    text: (it) => MODULE_NAMES[it.menu_key],
  },
  {
    key: 'events',
    givesWay: 1,
    name: 'Events',
    width: 66,
    look: 'number',
    firstOrder: 'desc',
    text: (it) => formatNumber(it.events),
  },
  {
    key: 'magnitude',
    name: 'Magnitude',
    width: 100,
    hiddenAtFirst: true,
    text: (it) => MAGNITUDE_NAMES[it.magnitude],
    render: (it) => <MagnitudeMark {...it} />,
  },
  {
    key: 'assets',
    name: 'Assets',
    width: 180,
    look: 'mono',
    hiddenAtFirst: true,
    text: (it) => it.assets.map(({ value }) => value).join(', '),
  },
  {
    key: 'validation',
    name: 'Validation',
    width: 110,
    hiddenAtFirst: true,
    text: (it) => VALIDATION_NAMES[it.validation],
  },
  {
    key: 'managed_by',
    name: 'Managed by',
    width: 120,
    hiddenAtFirst: true,
    text: (it) => it.managed_by_name,
  },
  {
    key: 'added_by',
    name: 'Added by',
    width: 90,
    hiddenAtFirst: true,
    text: (it) => (it.added_by === 'rule' ? 'Alert rule' : 'User'),
  },
  { key: 'tags', name: 'Tags', width: 140, hiddenAtFirst: true, text: (it) => it.tags.join(', ') },
  timeColumn('last_seen_at', 'Last seen', { width: 84, firstOrder: 'desc', hiddenAtFirst: true }),
  timeColumn('updated_at', 'Updated', { width: 84, firstOrder: 'desc', hiddenAtFirst: true }),
  timeColumn('created_at', 'Created', { width: 84, firstOrder: 'desc', givesWay: 3 }),
  timeColumn('closed_at', 'Closed', { width: 84, hiddenAtFirst: true }),
];

/** For a list that spans customers. It has no room to widen the title at the assignee's cost. */
export const QUEUE_COLUMNS: GridColumn<QueuedIncident>[] = [
  { key: 'customer', name: 'Customer', width: 132, firstOrder: 'asc', text: (it) => it.customer },
  ...INCIDENT_COLUMNS.map((it) =>
    it.key === 'host' ? { ...it, givesWay: 5 } : { ...it, wants: undefined },
  ),
];
