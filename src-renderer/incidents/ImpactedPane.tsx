import { AnchorButton, Button, NonIdealState } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { read, write } from '../../src-shared/contract/permissions.ts';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import type { IncidentChange } from '../../src-shared/incidents/incident.ts';
import { STATUSES } from '../../src-shared/incidents/lifecycle.ts';
import type { ImpactedIncident } from '../../src-shared/incidents/outside.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { hostAndPort } from '../events/Hostile.tsx';
import { MagnitudeMark, PriorityMark, StatusMark } from '../events/Marks.tsx';
import { Picker } from '../forms/Picker.tsx';
import { useWhyNot } from '../session/current.ts';
import { PaneBar } from '../shell/PaneBar.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { Time } from '../shell/Time.tsx';
import { toast, toastError } from '../shell/toasts.ts';
import { Due } from '../sla/Due.tsx';
import { statusChoices } from './choices.ts';
import { CloseDialog } from './CloseDialog.tsx';
import { DecisionDialog } from './DecisionDialog.tsx';

export function ImpactedPane({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useCall('listImpactedIncidents', { body: { ids: id } });
  if (!query.data) return <NotLoaded query={query} what="the incident" />;
  const [incident] = query.data.items;
  if (!incident)
    return (
      <NonIdealState
        title="This incident has been taken back"
        action={<Button text="Close" onClick={onClose} />}
      />
    );
  return (
    <article className="pane" aria-label={incident.incident_display_id}>
      <header>
        <PaneBar onClose={onClose}>
          <strong className="mono">{incident.incident_display_id}</strong>
          <span className="muted">
            {incident.org_name} · {MODULE_NAMES[incident.menu_key]}
          </span>
        </PaneBar>
        <h1>{displayEvidence(incident.title)}</h1>
        <Controls incident={incident} />
      </header>
      <Events id={id} />
    </article>
  );
}

function Controls({ incident }: { incident: ImpactedIncident }): ReactNode {
  const { incident_id: id, incident_display_id: name, revision, status } = incident;
  const whyNot = useWhyNot(write('incidents'), write(incident.menu_key));
  const { mutateAsync } = useWrite('editImpactedIncident');
  const [doing, setDoing] = useState<'picking' | 'closing' | 'commenting'>();
  useCommand('setStatus', () => setDoing('picking'), !whyNot);
  useCommand('comment', () => setDoing('commenting'), !whyNot);

  async function save(change: Pick<IncidentChange, 'status' | 'comment'>): Promise<boolean> {
    await mutateAsync({ params: { id }, body: { ...change, revision } });
    if (change.comment) toast('success', `Your comment is on ${name}`);
    setDoing(undefined);
    return true;
  }
  const dialog = {
    draftKey: id,
    whose: incident.org_name,
    onClose: () => setDoing(undefined),
  };
  return (
    <div className="row wrap">
      <Picker
        name="Set status"
        choices={statusChoices(STATUSES[status].next)}
        selected={status}
        disabledBecause={whyNot}
        isOpen={doing === 'picking'}
        onToggle={(isOpen) =>
          setDoing((now) => (isOpen ? 'picking' : now === 'picking' ? undefined : now))
        }
        onPick={(next) =>
          next === 'closed'
            ? setDoing('closing')
            : void save({ status: next }).catch((error: unknown) =>
                toastError(`Failed to update ${name}`, error),
              )
        }
      >
        <StatusMark {...incident} />
      </Picker>
      <AnchorButton
        variant="outlined"
        size="small"
        text="Comment…"
        disabled={Boolean(whyNot)}
        title={whyNot}
        onClick={() => setDoing('commenting')}
      />
      <PriorityMark {...incident} />
      <Due incident={incident} inFull />
      {doing === 'closing' && (
        <CloseDialog
          {...dialog}
          title={`Close ${name}`}
          action="Close incident"
          eventsOffer="Also close its events"
          onSubmit={save}
        />
      )}
      {doing === 'commenting' && (
        <DecisionDialog
          {...dialog}
          needsComment
          title={`Comment on ${name}`}
          action="Send"
          onSubmit={(comment) => save({ comment })}
        />
      )}
    </div>
  );
}

function Events({ id }: { id: string }): ReactNode {
  const whyNot = useWhyNot(read('events'));
  const query = useCall(
    'listImpactedEvents',
    { params: { id }, query: { limit: LIMITS.pageRows } },
    { enabled: !whyNot },
  );
  if (whyNot) return <section className="muted">Events: {whyNot}</section>;
  if (!query.data) return <NotLoaded query={query} what="the events" />;
  const { items, total } = query.data;
  return (
    <section aria-label="Events">
      <h2 className="label">
        Events ({total > items.length ? `the latest ${items.length} of ${total}` : total})
      </h2>
      <table className="plain-table">
        <tbody>
          {items.map((event) => (
            <tr key={event.id}>
              <td className="whole">
                <MagnitudeMark {...event} />
              </td>
              <td className="mono">
                {displayEvidence(event.location ?? event.url ?? hostAndPort(event) ?? event.title)}
              </td>
              <td className="whole">
                <StatusMark {...event} />
              </td>
              <td className="whole muted">
                <Time at={event.last_seen_at} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
