import './scans.css';
import { AnchorButton, Spinner } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { checkFor } from '../../src-shared/checks/issues.ts';
import { read, write } from '../../src-shared/contract/permissions.ts';
import type { Event } from '../../src-shared/events/event.ts';
import type { IncidentDetail } from '../../src-shared/incidents/incident.ts';
import { isClosed } from '../../src-shared/incidents/lifecycle.ts';
import {
  type EventRescans,
  FOLLOW_UP_DAYS,
  type Rescan,
  RESCAN_REFUSALS,
} from '../../src-shared/scans/rescan.ts';
import { isUnderWay } from '../../src-shared/scans/scan.ts';
import { count } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { type Choice, Picker } from '../forms/Picker.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { Time } from '../shell/Time.tsx';
import { toastError } from '../shell/toasts.ts';
import { rescan } from './rescanning.ts';
import { OutcomeMark, ScanStateMark } from './ScanMarks.tsx';

/** Most findings come from elsewhere, and then cost no request. */
function useIsRescannable(issue: string | undefined): boolean {
  return !useWhyNot(read('scans'), read('events')) && checkFor(issue ?? '') !== undefined;
}

export const EventRescanStrip = ({ event }: { event: Event }): ReactNode =>
  useIsRescannable(event.issue) && <OfEvent id={event.id} />;

export const IncidentRescanStrip = ({ incident }: { incident: IncidentDetail }): ReactNode =>
  useIsRescannable(incident.issue) && <OfIncident incident={incident} />;

function OfEvent({ id }: { id: string }): ReactNode {
  const { refusal, latest, follow_up } = useCall('getEventRescans', { params: { id } }).data ?? {};
  return (
    <section className="row wrap rescan-strip" aria-label="Rescan">
      <RescanButton
        body={{ event_ids: [id] }}
        refusal={refusal ? RESCAN_REFUSALS[refusal] : undefined}
      />
      {follow_up && <FollowUpPicker id={id} {...follow_up} />}
      {latest && <Latest rescan={latest} />}
      {latest?.new_event_id && latest.new_event_id !== id && (
        <Link to={`/events/${latest.module}?open=${latest.new_event_id}`}>
          Open the event that supersedes this one
        </Link>
      )}
    </section>
  );
}

function OfIncident({ incident }: { incident: IncidentDetail }): ReactNode {
  const { incident_id, status } = incident;
  const { items = [] } = useCall('listRescans', { query: { incident_id } }).data ?? {};
  const running = items.find((it) => isUnderWay(it.status));
  const latest = running ?? items[0];
  const refusal = isClosed(status) ? RESCAN_REFUSALS.closed : undefined;
  const together = items.filter((it) => it.job_id === latest?.job_id);
  const fixed = together.filter(({ outcome }) => outcome === 'fixed').length;
  return (
    <section className="row wrap rescan-strip" aria-label="Rescan">
      <RescanButton
        body={{ incident_ids: [incident_id] }}
        refusal={refusal ?? (running && RESCAN_REFUSALS['in-progress'])}
      />
      {latest && !running && together.length > 1 ? (
        <Link to="/rescans">
          {fixed} of the last {count(together.length, 'rescan')} found it fixed
        </Link>
      ) : (
        latest && <Latest rescan={latest} />
      )}
    </section>
  );
}

function RescanButton(props: {
  body: Parameters<typeof rescan>[1];
  refusal: string | undefined;
}): ReactNode {
  const { org_id } = useOrganisation();
  const mayNot = useWhyNot(write('scans'), write('events'));
  const whyNot = mayNot ?? props.refusal;
  const start = (): void => void rescan(org_id, props.body);
  useCommand('rescan', start, !mayNot);
  return (
    <AnchorButton
      variant="outlined"
      size="small"
      icon="refresh"
      text="Rescan"
      disabled={whyNot !== undefined}
      title={whyNot ?? 'See whether it has been fixed (Shift+R)'}
      onClick={start}
    />
  );
}

function Latest({ rescan: it }: { rescan: Rescan }): ReactNode {
  if (isUnderWay(it.status))
    return (
      <span className="row" role="status">
        <Spinner size={12} aria-label="Rescanning" /> {it.display_id} is running. The status waits
        for it.
      </span>
    );
  return (
    <span role="status">
      {it.outcome && it.status === 'completed' ? (
        <OutcomeMark outcome={it.outcome} />
      ) : (
        <ScanStateMark state={it.status} />
      )}{' '}
      <span className="muted">
        <Link to={`/rescans?q=${it.display_id}`}>{it.display_id}</Link>,{' '}
        <Time at={it.rescanned_at} />
        {it.note && `. ${displayEvidence(it.note)}`}
      </span>
    </span>
  );
}

const everyDays = (days: number): Choice<string> => ({
  value: String(days),
  label: `Every ${count(days, 'day')}`,
});

const { first, later } = FOLLOW_UP_DAYS;
const FOLLOW_UPS: Choice<string>[] = [
  { value: 'automatic', label: `Automatic: after ${first} days, then every ${later}` },
  ...[1, 3, 7, 30].map(everyDays),
  { value: 'disabled', label: 'Disabled' },
];

function FollowUpPicker(props: EventRescans['follow_up'] & { id: string }): ReactNode {
  const { id, status, days, next_at } = props;
  const { mutate } = useWrite('setEventFollowUp');
  function choose(value: string): void {
    const isNamed = value === 'automatic' || value === 'disabled';
    mutate(
      {
        params: { id },
        body: isNamed ? { status: value } : { status: 'custom', days: Number(value) },
      },
      { onError: (error) => toastError('Not changed', error) },
    );
  }
  return (
    <Picker
      name="Follow-up scans"
      choices={FOLLOW_UPS}
      selected={status === 'custom' ? String(days) : status}
      disabledBecause={useWhyNot(write('scans'), write('events'))}
      create={(typed) => (/^[1-9]\d{0,2}$/.test(typed) ? everyDays(Number(typed)) : undefined)}
      onPick={choose}
    >
      Follow-up {next_at ? <Time at={next_at} /> : status}
    </Picker>
  );
}
