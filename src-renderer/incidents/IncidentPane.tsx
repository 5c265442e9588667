import './incident.css';
import { type ReactNode, useEffect } from 'react';
import { useParams } from 'react-router';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { callQuery, useCall, useWrite } from '../data/calls.ts';
import { queryClient } from '../data/query-client.ts';
import { type PaneActions, PaneBar } from '../shell/PaneBar.tsx';
import { NotLoaded, PageTitle } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { Activity } from './Activity.tsx';
import { CommentBox } from './CommentBox.tsx';
import { usePendingEdits } from './edits.ts';
import { eventsOfIncident, IncidentEvents } from './IncidentEvents.tsx';
import { useIncidentCommands } from './requests.ts';
import { TriageControls } from './TriageControls.tsx';

export function IncidentPane({ id, ...actions }: PaneActions & { id: string }): ReactNode {
  const query = useCall('getIncident', { params: { id } });
  const withEdits = usePendingEdits();
  const { mutate: markRead } = useWrite('markIncidentRead');
  const isUnread = query.data?.isRead === false;
  useEffect(() => {
    if (isUnread) markRead({ params: { id } });
  }, [id, isUnread, markRead]);

  if (!query.data) return <NotLoaded query={query} what="the incident" lines={12} />;
  const incident = withEdits(query.data);
  const { rule } = incident;
  return (
    <article className="column" aria-label={incident.incident_display_id}>
      <div className="pane">
        <header>
          <PaneBar {...actions}>
            <strong className="mono">{incident.incident_display_id}</strong>
            <span className="muted">
              {MODULE_NAMES[incident.menu_key]} · opened <Time at={incident.created_at} />
            </span>
          </PaneBar>
          <h1>{displayEvidence(incident.title)}</h1>
          <TriageControls incident={incident} />
        </header>
        <IncidentEvents id={id} />
        <Activity id={id} />
        {rule && (
          <section className="muted" aria-label="Alert rule">
            Opened by the alert rule “{rule.title}”, version {rule.version}, because{' '}
            {rule.condition}.
          </section>
        )}
      </div>
      <CommentBox id={id} module={incident.menu_key} />
    </article>
  );
}

/** Loads all that the pane shows, so that opening it waits for nothing. */
export async function prefetchIncident(orgId: string, id: string): Promise<void> {
  void queryClient.prefetchQuery(callQuery(orgId, 'getIncident', { params: { id } }));
  void queryClient.prefetchQuery(
    callQuery(orgId, 'listIncidentActivity', { params: { id }, query: { page: 1 } }),
  );
  const events = await queryClient
    .fetchQuery(callQuery(orgId, 'listEvents', eventsOfIncident(id)))
    .catch(() => null);
  const latest = events?.items[0];
  if (latest)
    await queryClient.prefetchQuery(callQuery(orgId, 'getEvent', { params: { id: latest.id } }));
}

export function IncidentWindow(): ReactNode {
  const { id = '' } = useParams();
  const incident = useCall('getIncident', { params: { id } }).data;
  useIncidentCommands(incident?.incident_id);
  return (
    <>
      <PageTitle>
        {incident
          ? `${incident.incident_display_id} ${displayEvidence(incident.title)}`
          : 'Incident'}
      </PageTitle>
      <IncidentPane key={id} id={id} />
    </>
  );
}
