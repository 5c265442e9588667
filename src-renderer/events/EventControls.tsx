import { AnchorButton, Icon, type IconName } from '@blueprintjs/core';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { CommandId } from '../../src-shared/commands/registry.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { VIP_MODULES } from '../../src-shared/events/attributes.ts';
import { ARCHIVED_EVENT } from '../../src-shared/events/change.ts';
import { CREDENTIAL_STATUS_NAMES, CredentialStatus } from '../../src-shared/events/credentials.ts';
import type { EventDetail } from '../../src-shared/events/event.ts';
import { Magnitude, MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import { isClosed, STATUSES } from '../../src-shared/incidents/lifecycle.ts';
import { runCommand } from '../commands/dispatch.ts';
import { Picker } from '../forms/Picker.tsx';
import { statusChoices, useAssignees } from '../incidents/choices.ts';
import { CloseDialog } from '../incidents/CloseDialog.tsx';
import { useOrganisation, useSession, useWhyNot } from '../session/current.ts';
import { useTagTree } from '../tags/inventory.ts';
import { TagEditor } from '../tags/TagEditor.tsx';
import { type EditEvent, useEventEdit } from './edits.ts';
import { CredentialMark, MagnitudeMark, StatusMark } from './Marks.tsx';
import { useEventRequest } from './requests.ts';
import { IncidentPicker } from './IncidentPicker.tsx';

const MAGNITUDES = Magnitude.options.map((value) => ({ value, label: MAGNITUDE_NAMES[value] }));
const CREDENTIALS = CredentialStatus.options.map((value) => ({
  value,
  label: CREDENTIAL_STATUS_NAMES[value],
}));

export function EventControls({ event }: { event: EventDetail }): ReactNode {
  const { id, module, status, credential_status } = event;
  const { user } = useSession();
  const { org_id, organization } = useOrganisation();
  const disabledBecause =
    useWhyNot(write('events'), write(module)) ?? (event.archived ? ARCHIVED_EVENT : undefined);
  const save = useEventEdit(event);
  const tree = useTagTree();
  const [request, setRequest] = useEventRequest(id);
  const [isClosing, setClosing] = useState(false);
  const assignees = useAssignees(org_id, !disabledBecause, module);

  const edit: EditEvent = (change, shown) => {
    // Done with this one: where there is a list, go on to its next.
    if (change.status && isClosed(change.status)) runCommand('nextRow');
    return save(change, shown);
  };
  const assign = (assignee: string | null): void =>
    void edit(
      { assignee },
      { assignee_name: assignees.find(({ value }) => value === assignee)?.name ?? null },
    );
  const atOnce: Partial<Record<CommandId, () => void>> = {
    assignToMe: () => assign(user.id),
    toggleFlag: () => void edit({ flagged: !event.flagged }),
    toggleVip: () => void edit({ vip: !event.vip }),
  };
  const answer = useEffectEvent((asked: CommandId) => {
    if (disabledBecause || atOnce[asked]) setRequest(null);
    if (!disabledBecause) atOnce[asked]?.();
  });
  useEffect(() => {
    if (request) answer(request);
  }, [request]);

  const openedBy = (
    own: CommandId,
  ): {
    isOpen: boolean;
    onToggle: (isOpen: boolean) => void;
    disabledBecause: string | undefined;
  } => ({
    isOpen: request === own && !disabledBecause,
    onToggle: (isOpen) => (isOpen || request === own) && setRequest(isOpen ? own : null),
    disabledBecause,
  });
  const toggle = (
    command: CommandId,
    isOn: boolean,
    icon: IconName,
    text: string,
    hint: string,
  ): ReactNode => (
    <AnchorButton
      variant="outlined"
      size="small"
      icon={icon}
      text={text}
      active={isOn}
      aria-pressed={isOn}
      disabled={disabledBecause !== undefined}
      title={disabledBecause ?? hint}
      onClick={atOnce[command]}
    />
  );

  return (
    <>
      <div className="row wrap">
        <Picker
          {...openedBy('setStatus')}
          name="Set status"
          choices={statusChoices(STATUSES[status].next)}
          selected={status}
          onPick={(next) => (next === 'closed' ? setClosing(true) : void edit({ status: next }))}
        >
          <StatusMark {...event} />
        </Picker>
        <Picker
          {...openedBy('setPriority')}
          name="Set magnitude"
          choices={MAGNITUDES}
          selected={event.magnitude}
          onPick={(magnitude) => void edit({ magnitude })}
        >
          <MagnitudeMark {...event} />
        </Picker>
        <Picker
          {...openedBy('assign')}
          name="Set assignee"
          choices={assignees}
          selected={event.assignee}
          onPick={assign}
        >
          <Icon icon="person" size={12} className="muted centred" />{' '}
          {event.assignee_name ?? 'Unassigned'}
        </Picker>
        {credential_status && (
          <Picker
            {...openedBy('setCredentialStatus')}
            name="Set credential status"
            choices={CREDENTIALS}
            selected={credential_status}
            onPick={(next) => void edit({ credential_status: next })}
          >
            <CredentialMark status={credential_status} />
          </Picker>
        )}
        {VIP_MODULES.includes(module) &&
          toggle(
            'toggleVip',
            event.vip,
            event.vip ? 'star' : 'star-empty',
            'VIP',
            'It concerns a VIP (Shift+V)',
          )}
        {toggle('toggleFlag', event.flagged, 'flag', 'Flag', 'Flag it for reports (R)')}
        <IncidentPicker {...openedBy('chooseIncident')} events={[event]} />
        <TagEditor
          {...openedBy('editTags')}
          tags={event.tags}
          module={module}
          onChange={(change) =>
            void edit(change, { tags: tree.retag(event.tags, change.add_tags, change.remove_tags) })
          }
        />
      </div>{' '}
      {isClosing && (
        <CloseDialog
          title="Close the event"
          action="Close event"
          draftKey={id}
          note={
            (event.incident_display_id
              ? `If it is the last open event of ${event.incident_display_id}, that closes too. `
              : '') + `It belongs to ${organization.name}.`
          }
          onClose={() => setClosing(false)}
          onSubmit={({ status: closed, close_reason, comment }) => {
            setClosing(false);
            return edit({ status: closed, close_reason, comment });
          }}
        />
      )}
    </>
  );
}
