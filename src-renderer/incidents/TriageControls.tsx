import { Icon } from '@blueprintjs/core';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import type { Incident } from '../../src-shared/incidents/incident.ts';
import {
  isClosed,
  PRIORITIES,
  priorityLabel,
  STATUSES,
} from '../../src-shared/incidents/lifecycle.ts';
import { displayName } from '../../src-shared/members/member.ts';
import { runCommand } from '../commands/dispatch.ts';
import { useCall } from '../data/calls.ts';
import { PriorityMark, StatusMark } from '../events/Marks.tsx';
import { type Choice, Picker } from '../forms/Picker.tsx';
import { useWhyNot, useSession } from '../session/current.ts';
import { CloseDialog } from './CloseDialog.tsx';
import { useIncidentEdit } from './edits.ts';
import { type Request, useRequest } from './requests.ts';

const PRIORITY_CHOICES = PRIORITIES.map((value) => ({ value, label: priorityLabel(value) }));

export function TriageControls({ incident }: { incident: Incident }): ReactNode {
  const { user } = useSession();
  const disabledBecause = useWhyNot(write('incidents'), write(incident.menu_key));
  const save = useIncidentEdit(incident);
  const edit: typeof save = (change, assigneeName) => {
    // Done with this one: where there is a list, go on to its next.
    if (change.status && isClosed(change.status)) runCommand('nextRow');
    return save(change, assigneeName);
  };
  const [request, setRequest] = useRequest(incident.incident_id);
  const [isClosing, setClosing] = useState(false);
  const members = useCall(
    'listAssignees',
    { query: { menu_key: incident.menu_key, limit: LIMITS.pageRows } },
    { enabled: !disabledBecause },
  );

  const others = members.data?.items.filter(({ id }) => id !== user.id) ?? [];
  const assignees: Choice<string | null>[] = [
    { value: user.id, label: `${displayName(user)} (me)` },
    ...others.map((member) => ({ value: member.id, label: displayName(member) })),
    { value: null, label: 'Unassigned' },
  ];
  function assign(assignee: string | null): void {
    const person = [user, ...others].find(({ id }) => id === assignee);
    void edit({ assignee }, person ? displayName(person) : null);
  }

  const assignToMe = useEffectEvent(() => assign(user.id));
  useEffect(() => {
    if (request !== 'assignToMe') return;
    setRequest(null);
    assignToMe();
  }, [request, setRequest]);

  const openedBy = (
    own: Request,
  ): {
    isOpen: boolean;
    onToggle: (isOpen: boolean) => void;
    disabledBecause: string | undefined;
  } => ({
    isOpen: request === own,
    onToggle: (isOpen) => (isOpen || request === own) && setRequest(isOpen ? own : null),
    disabledBecause,
  });

  return (
    <div className="row wrap">
      <Picker
        {...openedBy('setStatus')}
        name="Set status"
        choices={STATUSES[incident.status].next.map((value) => ({
          value,
          label: STATUSES[value].name + (value === 'closed' ? '…' : ''),
        }))}
        selected={incident.status}
        onPick={(status) => (status === 'closed' ? setClosing(true) : void edit({ status }))}
      >
        <StatusMark {...incident} />
      </Picker>
      <Picker
        {...openedBy('setPriority')}
        name="Set priority"
        choices={PRIORITY_CHOICES}
        selected={incident.priority}
        onPick={(priority) => void edit({ priority })}
      >
        <PriorityMark {...incident} />
      </Picker>
      <Picker
        {...openedBy('assign')}
        name="Set assignee"
        choices={assignees}
        selected={incident.assignee}
        onPick={assign}
      >
        <Icon icon="person" size={12} className="muted centred" />{' '}
        {incident.assignee_name ?? 'Unassigned'}
      </Picker>
      {isClosing && (
        <CloseDialog incident={incident} onSubmit={edit} onClose={() => setClosing(false)} />
      )}
    </div>
  );
}
