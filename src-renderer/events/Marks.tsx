import './marks.css';
import type { ReactNode } from 'react';
import { type Magnitude, MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import {
  type CloseReason,
  type Priority,
  priorityLabel,
  type Status,
  STATUSES,
  statusLabel,
} from '../../src-shared/incidents/lifecycle.ts';

/** The three things that have colours. Each always has its words too. */

export const PriorityMark = ({ priority }: { priority: Priority }): ReactNode => (
  <span className={`priority p${priority}`}>{priorityLabel(priority)}</span>
);

export const MagnitudeMark = ({ magnitude }: { magnitude: Magnitude }): ReactNode => (
  <span className={`dotted magnitude-${magnitude}`}>{MAGNITUDE_NAMES[magnitude]}</span>
);

export const StatusMark = ({
  status,
  close_reason,
}: {
  status: Status;
  close_reason: CloseReason | null;
}): ReactNode => (
  <span className={`dotted status-${STATUSES[status].group}`}>
    {statusLabel(status, close_reason)}
  </span>
);
