import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { write } from '../../src-shared/contract/permissions.ts';
import {
  type Overdue,
  refusalOfRetention,
  Retention,
} from '../../src-shared/operations/customer-data.ts';
import { count, formatNumber } from '../../src-shared/text/count.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { Confirm } from '../forms/Confirm.tsx';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { Section } from '../settings/Sheet.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { toast } from '../shell/toasts.ts';

const Days = z.string().transform((text) => (text.trim() === '' ? null : Number(text)));
const Typed = z.object({ closed_incidents: Days, activity: Days, files: Days }).pipe(Retention);
const DAYS = { inputMode: 'numeric', placeholder: 'For ever' } as const;

const lossesOf = ({ incidents, events, activity, files }: Overdue): string[] =>
  [
    count(incidents, 'closed incident'),
    count(events, 'event'),
    `${formatNumber(activity)} activity ${activity === 1 ? 'entry' : 'entries'}`,
    count(files, 'file'),
  ].filter((loss) => !loss.startsWith('0'));

export function RetentionSection(): ReactNode {
  const query = useCall('getRetention', {});
  return (
    <Section
      title="Retention"
      about={
        'How many days this organisation keeps each kind of record. What is older is deleted ' +
        'every hour, and the activity log says how much. Each subgroup has its own periods.'
      }
    >
      {query.data ? (
        <RetentionForm stored={query.data} />
      ) : (
        <NotLoaded query={query} what="the retention periods" lines={3} />
      )}
    </Section>
  );
}

function RetentionForm({ stored }: { stored: Retention }): ReactNode {
  const access = useOrganisation();
  const whyNot = useWhyNot(write('organisation')) ?? refusalOfRetention(access)?.message;
  const preview = useWrite('previewRetention');
  const set = useWrite('setRetention');
  const [question, ask] = useState<{ body: Retention; losses: string[] } | null>(null);
  const form = useForm({
    resolver: zodResolver(Typed),
    values: {
      closed_incidents: String(stored.closed_incidents ?? ''),
      activity: String(stored.activity ?? ''),
      files: String(stored.files ?? ''),
    },
  });

  async function save(body: Retention): Promise<void> {
    await set.mutateAsync({ body });
    toast('success', 'Saved');
  }

  async function onSubmit(body: Retention): Promise<void> {
    const losses = lossesOf(await preview.mutateAsync({ body }));
    if (losses.length > 0) ask({ body, losses });
    else await save(body);
  }

  return (
    <>
      <Form form={form} onSubmit={onSubmit} disabledBecause={whyNot}>
        <Field
          {...DAYS}
          name="closed_incidents"
          label="Days to keep closed incidents and events"
          help="Counted from when one was closed, last changed or last seen. Its comments and history go with it."
        />
        <Field
          {...DAYS}
          name="activity"
          label="Days to keep user activity"
          help="Comments, and the history of an incident or an event, stay for as long as their record."
        />
        <Field
          {...DAYS}
          name="files"
          label="Days to keep uploaded files and reports"
          help="What was imported from a file stays."
        />
        <Submit text="Save" />
      </Form>
      {question && (
        <Confirm
          action="Save and delete"
          onConfirm={() => save(question.body)}
          onClose={() => ask(null)}
        >
          <p>These periods delete the following for good, starting within the hour:</p>
          <ul className="bp6-list">
            {question.losses.map((loss) => (
              <li key={loss}>{loss}</li>
            ))}
          </ul>
        </Confirm>
      )}
    </>
  );
}
