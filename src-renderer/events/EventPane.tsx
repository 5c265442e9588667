import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall } from '../data/calls.ts';
import { type PaneActions, PaneBar } from '../shell/PaneBar.tsx';
import { NotLoaded, PageTitle } from '../shell/States.tsx';
import { EventFacts } from './EventFacts.tsx';
import { StatusMark } from './Marks.tsx';

export function EventPane({ id, ...actions }: PaneActions & { id: string }): ReactNode {
  const query = useCall('getEvent', { params: { id } });
  const event = query.data;
  if (!event) return <NotLoaded query={query} what="the event" />;
  return (
    <article className="pane" aria-label="Event">
      <header>
        <PaneBar {...actions}>
          <span className="muted">{MODULE_NAMES[event.module]}</span>
        </PaneBar>
        <h1>{displayEvidence(event.title)}</h1>
        <div className="row spread">
          <StatusMark {...event} />
          {event.incident_id ? (
            <Link to={`/incidents?status=all&open=${event.incident_id}`}>
              In {event.incident_display_id}
            </Link>
          ) : (
            <span className="muted">No rule made an incident of it</span>
          )}
        </div>
      </header>
      <section aria-label="Evidence">
        <EventFacts event={event} />
      </section>
    </article>
  );
}

export function EventWindow(): ReactNode {
  const { id = '' } = useParams();
  return (
    <div className="column">
      <PageTitle>Event</PageTitle>
      <EventPane id={id} />
    </div>
  );
}
