import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Input } from '../../src-shared/contract/calls.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { count } from '../../src-shared/text/count.ts';
import { useCall } from '../data/calls.ts';
import { EventFacts } from '../events/EventFacts.tsx';
import { Hostile } from '../events/Hostile.tsx';
import { EventBadges, MagnitudeMark, StatusMark } from '../events/Marks.tsx';
import { RelatedLinks } from '../related/RelatedLinks.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';

export const eventsOfIncident = (incident_id: string): Input<'listEvents'> => ({
  body: { incident_id },
});

/** An incident's events, and the evidence of the chosen one: at first, the latest. */
export function IncidentEvents({ id }: { id: string }): ReactNode {
  const whyNot = useWhyNot(read('events'));
  const query = useCall('listEvents', eventsOfIncident(id), { enabled: !whyNot });
  const { org_id } = useOrganisation();
  const [chosenId, choose] = useState<string>();
  if (whyNot) return <section className="muted">Events: {whyNot}</section>;
  if (!query.data) return <NotLoaded query={query} what="the events" />;
  const { items, total } = query.data;
  const shownId = chosenId ?? items[0]?.id;
  return (
    <>
      {total > 1 && (
        <section aria-label="Events">
          <div className="row spread">
            <h2 className="label">Events ({total})</h2>
            <Link to={`/events?incident=${id}&org=${org_id}`}>See all {count(total, 'event')}</Link>
          </div>
          <div className="event-choices">
            {items.map((event) => (
              <button
                key={event.id}
                type="button"
                aria-pressed={event.id === shownId}
                onClick={() => choose(event.id)}
              >
                <MagnitudeMark {...event} />
                <span className="row">
                  <EventBadges {...event} />
                  <Hostile text={event.location ?? event.title} />
                </span>
                {event.close_reason ? <StatusMark {...event} /> : <Time at={event.last_seen_at} />}
              </button>
            ))}
          </div>
        </section>
      )}
      {shownId && <Evidence id={shownId} />}
    </>
  );
}

function Evidence({ id }: { id: string }): ReactNode {
  const query = useCall('getEvent', { params: { id } }, { keepPrevious: true });
  const { org_id } = useOrganisation();
  const event = query.data;
  return (
    <>
      <section>
        <div className="row spread">
          <h2 className="label">Evidence</h2>
          {event && (
            <Link
              to={`/events/${event.module}?incident=${event.incident_id}&open=${event.id}&org=${org_id}`}
            >
              Open this event
            </Link>
          )}
        </div>
        <div role="region" aria-label="Evidence">
          {event ? <EventFacts event={event} /> : <NotLoaded query={query} what="the evidence" />}
        </div>
      </section>
      {event && <RelatedLinks {...event} />}
    </>
  );
}
