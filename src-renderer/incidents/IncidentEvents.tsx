import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Input } from '../../src-shared/contract/calls.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { count } from '../../src-shared/text/count.ts';
import { useCall } from '../data/calls.ts';
import { EventFacts, Hostile } from '../events/EventFacts.tsx';
import { MagnitudeMark } from '../events/Marks.tsx';
import { useWhyNot } from '../session/current.ts';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';

export const eventsOfIncident = (incident_id: string): Input<'listEvents'> => ({
  body: { incident_id },
});

/** An incident's events, and the evidence of the chosen one: at first, the latest. */
export function IncidentEvents({ id }: { id: string }): ReactNode {
  const whyNot = useWhyNot(read('events'));
  const query = useCall('listEvents', eventsOfIncident(id), { enabled: !whyNot });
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
            {total > items.length && (
              <Link to={`/events?incident=${id}`}>See all {count(total, 'event')}</Link>
            )}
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
                <Hostile text={event.location ?? event.title} />
                <Time at={event.last_seen_at} />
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
  return (
    <section aria-label="Evidence">
      <h2 className="label">Evidence</h2>
      {query.data ? (
        <EventFacts event={query.data} />
      ) : (
        <NotLoaded query={query} what="the evidence" />
      )}
    </section>
  );
}
