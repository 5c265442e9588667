import { Icon, Tag } from '@blueprintjs/core';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import type { Incident } from '../../src-shared/incidents/incident.ts';
import {
  isClosed,
  RecordedValidation,
  STATUSES,
  VALIDATION_NAMES,
  whyFrozen,
} from '../../src-shared/incidents/lifecycle.ts';
import { count } from '../../src-shared/text/count.ts';
import { runCommand } from '../commands/dispatch.ts';
import { PriorityMark, StatusMark } from '../events/Marks.tsx';
import { Picker } from '../forms/Picker.tsx';
import { useOrganisation, useSession, useWhyNot } from '../session/current.ts';
import { Time } from '../shell/Time.tsx';
import { Due } from '../sla/Due.tsx';
import { WaitDialog } from '../sla/WaitDialog.tsx';
import { TagEditor } from '../tags/TagEditor.tsx';
import { PRIORITY_CHOICES, statusChoices, useAssignees, useSubgroups } from './choices.ts';
import { CloseDialog } from './CloseDialog.tsx';
import { type Edit, useIncidentEdit } from './edits.ts';
import { type Request, useRequest } from './requests.ts';

interface Props {
  incident: Incident;
  onMarkUnread: () => void;
}

export function TriageControls({ incident, onMarkUnread }: Props): ReactNode {
  const { incident_id: id, incident_display_id: name, org_id, menu_key, status } = incident;
  const { user } = useSession();
  const { organization } = useOrganisation();
  const mayNot = useWhyNot(write('incidents'), write(menu_key));
  const disabledBecause = mayNot ?? whyFrozen(incident);
  const save = useIncidentEdit(incident);
  const edit: typeof save = (change, assigneeName) => {
    // Done with this one: where there is a list, go on to its next.
    const isDone = change.status
      ? isClosed(change.status)
      : (change.archived ?? change.waiting_until);
    if (isDone) runCommand('nextRow');
    return save(change, assigneeName);
  };
  const [request, setRequest] = useRequest(id);
  const [isClosing, setClosing] = useState(false);
  const assignees = useAssignees(org_id, !disabledBecause, menu_key);
  const subgroups = useSubgroups(org_id, !disabledBecause && organization.is_parent);
  const assign = (assignee: string | null): void =>
    void edit({ assignee }, assignees.find(({ value }) => value === assignee)?.name);

  const mayWait = !disabledBecause && !isClosed(status);
  const answer = useEffectEvent(() => {
    const isRefused = request === 'wait' ? !mayWait : disabledBecause && request !== 'moreActions';
    if (isRefused || request === 'assignToMe') setRequest(null);
    if (!isRefused && request === 'assignToMe') assign(user.id);
  });
  useEffect(() => {
    if (request) answer();
  }, [request]);

  const openedBy = (own: Request): { isOpen: boolean; onToggle: (isOpen: boolean) => void } => ({
    isOpen: request === own && (!disabledBecause || own === 'moreActions'),
    onToggle: (isOpen) => (isOpen || request === own) && setRequest(isOpen ? own : null),
  });

  const more = new Map<string, () => void>();
  const offer = (label: string, change: Edit): unknown => more.set(label, () => void edit(change));
  if (mayWait) more.set('Wait until…', () => setRequest('wait'));
  if (!disabledBecause) {
    if (incident.waiting_until) offer('Stop waiting', { waiting_until: null });
    for (const validation of incident.validation === 'not-applicable'
      ? []
      : RecordedValidation.options) {
      if (validation !== incident.validation)
        offer(`Validation: ${VALIDATION_NAMES[validation]}`, { validation });
    }
    for (const it of subgroups)
      if (it.id !== incident.managed_by) offer(`Hand to ${it.name}`, { managed_by: it.id });
    if (incident.managed_by)
      offer(`Take back from ${incident.managed_by_name}`, { managed_by: null });
  }
  if (!mayNot) offer(incident.archived ? 'Unarchive' : 'Archive', { archived: !incident.archived });
  more.set('Mark as unread', onMarkUnread);

  const decide = (change: Edit): Promise<boolean> => {
    setClosing(false);
    setRequest(null);
    return edit(change);
  };
  const dialog = { draftKey: id, onSubmit: decide };
  return (
    <>
      <div className="row wrap">
        <Picker
          {...openedBy('setStatus')}
          disabledBecause={disabledBecause}
          name="Set status"
          choices={statusChoices(STATUSES[status].next)}
          selected={status}
          onPick={(next) => (next === 'closed' ? setClosing(true) : void edit({ status: next }))}
        >
          <StatusMark {...incident} />
        </Picker>
        <Picker
          {...openedBy('setPriority')}
          disabledBecause={disabledBecause}
          name="Set priority"
          choices={PRIORITY_CHOICES}
          selected={incident.priority}
          onPick={(priority) => void edit({ priority })}
        >
          <PriorityMark {...incident} />
        </Picker>
        <Picker
          {...openedBy('assign')}
          disabledBecause={disabledBecause}
          name="Set assignee"
          choices={assignees}
          selected={incident.assignee}
          onPick={assign}
        >
          <Icon icon="person" size={12} className="muted centred" />{' '}
          {incident.assignee_name ?? 'Unassigned'}
        </Picker>
        <Picker
          {...openedBy('moreActions')}
          name="Incident actions"
          choices={[...more.keys()].map((label) => ({ label, value: label }))}
          selected=""
          onPick={(label) => more.get(label)?.()}
        >
          <Icon icon="more" size={12} className="centred" />
        </Picker>
      </div>
      <div className="row wrap incident-standing">
        {incident.archived && (
          <Tag minimal icon="archive">
            Archived
          </Tag>
        )}
        <Due incident={incident} inFull />
        {incident.closed_at && (
          <span className="muted">
            Closed <Time at={incident.closed_at} />
          </span>
        )}
        <span className="muted">Validation: {VALIDATION_NAMES[incident.validation]}</span>
        {incident.managed_by_name && (
          <span className="muted">Managed by {incident.managed_by_name}</span>
        )}
      </div>
      <div className="incident-standing">
        <TagEditor
          {...openedBy('editTags')}
          tags={incident.tags}
          module={menu_key}
          disabledBecause={disabledBecause}
          onChange={(change) => void edit(change)}
        />
      </div>
      {isClosing && (
        <CloseDialog
          {...dialog}
          title={`Close ${name}`}
          action="Close incident"
          eventsOffer={
            isClosed(status) || incident.events === 0
              ? undefined
              : incident.events === 1
                ? 'Also close its event'
                : `Also close those of its ${count(incident.events, 'event')} that are not closed`
          }
          onClose={() => setClosing(false)}
        />
      )}
      {request === 'wait' && mayWait && (
        <WaitDialog
          {...dialog}
          title={`Let ${name} wait`}
          action="Wait"
          onClose={() => setRequest(null)}
        />
      )}
    </>
  );
}
