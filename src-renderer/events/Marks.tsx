import './marks.css';
import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import {
  CREDENTIAL_STATUS_NAMES,
  type CredentialStatus,
} from '../../src-shared/events/credentials.ts';
import { type Magnitude, MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import {
  type CloseReason,
  type Priority,
  priorityLabel,
  type Status,
  STATUSES,
  statusLabel,
} from '../../src-shared/incidents/lifecycle.ts';
import { Mark, type Tone } from '../forms/Mark.tsx';

/** The things that have colours. Each always has its words too. */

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

const CREDENTIAL_TONES: Record<CredentialStatus, Tone> = {
  working: 'bad',
  'contains-vip-email': 'warning',
  invalid: 'good',
  'not-validated': 'neutral',
  'url-not-accessible': 'neutral',
  unprocessable: 'neutral',
};

export const CredentialMark = ({ status }: { status: CredentialStatus }): ReactNode => (
  <Mark tone={CREDENTIAL_TONES[status]} text={CREDENTIAL_STATUS_NAMES[status]} />
);

export const EventBadges = ({ vip, flagged }: { vip: boolean; flagged: boolean }): ReactNode => (
  <>
    {vip && <span className="event-badge priority p1">VIP</span>}
    {flagged && (
      <Icon className="event-badge centred" icon="flag" size={12} title="Flagged for reports" />
    )}
  </>
);
