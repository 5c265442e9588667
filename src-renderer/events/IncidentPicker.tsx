import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { NewIncident } from '../../src-shared/events/calls.ts';
import type { Event } from '../../src-shared/events/event.ts';
import { isWorse } from '../../src-shared/events/magnitude.ts';
import { DEFAULT_PRIORITY, isClosed, Priority } from '../../src-shared/incidents/lifecycle.ts';
import { count } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { SelectField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { Picker } from '../forms/Picker.tsx';
import { PRIORITY_CHOICES } from '../incidents/choices.ts';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { toast, toastError } from '../shell/toasts.ts';

interface Props {
  events: Event[];
  isOpen: boolean;
  onToggle: (isOpen: boolean) => void;
  disabledBecause?: string | undefined;
  onDone?: () => void;
}

const NEW = 'new';
const INCIDENTS_OFFERED = 15;

function whyNotTogether(events: Event[]): string | undefined {
  if (events.length > LIMITS.pageRows) return `Choose at most ${LIMITS.pageRows} events.`;
  const isMixed = events.some(({ module }) => module !== events[0]?.module);
  return isMixed ? 'An incident holds the events of one module.' : undefined;
}

/** Makes an incident of some events, or adds them to one that is found by typing. */
export function IncidentPicker({ events, isOpen, onToggle, onDone, ...props }: Props): ReactNode {
  const disabledBecause =
    useWhyNot(write('incidents')) ?? props.disabledBecause ?? whyNotTogether(events);
  const [search, setSearch] = useState('');
  const [isMaking, setMaking] = useState(false);
  const { mutateAsync } = useWrite('addEventsToIncident');
  const body = { menu_key: events[0]?.module, search_string: search, limit: INCIDENTS_OFFERED };
  const found = useCall('listIncidents', { body }, { enabled: isOpen && !disabledBecause });
  const choices = (found.data?.items ?? [])
    .filter(({ incident_id }) => events.some((event) => event.incident_id !== incident_id))
    .map(({ incident_id, incident_display_id, title, host, status }) => {
      const words = [
        `${incident_display_id} ${title.slice(0, 60)}`,
        host,
        isClosed(status) && 'closed',
      ];
      return { value: incident_id, label: displayEvidence(words.filter(Boolean).join(' · ')) };
    });

  function add(incident_id: string): void {
    mutateAsync({ body: { incident_id, event_ids: events.map(({ id }) => id) } }).then(
      ({ incident_display_id }) =>
        done(`Added ${count(events.length, 'event')} to ${incident_display_id}`),
      (error: unknown) => toastError('Failed to add to the incident', error),
    );
  }
  function done(message: string): void {
    toast('success', message);
    setMaking(false);
    onDone?.();
  }

  return (
    <>
      <Picker<string>
        name="Choose an incident"
        choices={search ? choices : [{ value: NEW, label: 'Make a new incident…' }, ...choices]}
        selected=""
        isOpen={isOpen && !disabledBecause}
        disabledBecause={disabledBecause}
        onSearch={setSearch}
        onToggle={(opens) => {
          setSearch('');
          onToggle(opens);
        }}
        onPick={(value) => (value === NEW ? setMaking(true) : add(value))}
      >
        Incident
      </Picker>
      {isMaking && <MakeDialog events={events} onDone={done} onClose={() => setMaking(false)} />}
    </>
  );
}

const Typed = z.object({
  title: NewIncident.shape.title,
  priority: z.coerce.number<string>().pipe(Priority),
});

function MakeDialog({
  events,
  onDone,
  onClose,
}: {
  events: Event[];
  onDone: (message: string) => void;
  onClose: () => void;
}): ReactNode {
  const { organization } = useOrganisation();
  const { mutateAsync } = useWrite('makeIncidentFromEvents');
  const worst = events.reduce((one, other) =>
    isWorse(other.magnitude, one.magnitude) ? other : one,
  );
  const form = useForm({
    resolver: zodResolver(Typed),
    defaultValues: {
      title: worst.title.slice(0, 500),
      priority: `${DEFAULT_PRIORITY[worst.magnitude]}`,
    },
  });
  const sources = new Set(events.flatMap((event) => event.incident_display_id ?? []));
  return (
    <FormDialog
      title={`Make an incident of ${count(events.length, 'event')}`}
      action="Make incident"
      {...{ form, onClose }}
      onSubmit={async (typed) => {
        const made = await mutateAsync({
          body: { ...typed, event_ids: events.map(({ id }) => id) },
        });
        onDone(`Opened ${made.incident_display_id}`);
      }}
    >
      <Field name="title" label="Title" autoFocus />
      <SelectField
        name="priority"
        label="Priority"
        choices={PRIORITY_CHOICES.map(({ value, label }) => ({ value: `${value}`, label }))}
      />
      <p className="muted">
        It will belong to {organization.name}.{' '}
        {sources.size > 0 &&
          `This takes events out of ${sources.size > 3 ? count(sources.size, 'incident') : [...sources].join(', ')}. ` +
            'An incident with no open event left is closed.'}
      </p>
    </FormDialog>
  );
}
