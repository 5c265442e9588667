import { Button, SegmentedControl } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import type { Reply } from '../../src-shared/contract/calls.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { MOST_REMINDERS } from '../../src-shared/takedowns/lifecycle.ts';
import {
  DEFAULT_TEMPLATES,
  Ground,
  GROUND_NAMES,
  PLACEHOLDERS,
  TakedownSettings,
  Template,
} from '../../src-shared/takedowns/templates.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { ChecksField } from '../forms/ChecksField.tsx';
import { TextField } from '../forms/fields.tsx';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { useWhyNot } from '../session/current.ts';
import { Section, Sheet } from '../settings/Sheet.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { toast } from '../shell/toasts.ts';

const Typed = TakedownSettings.extend({
  chase_days: z.coerce.number<string | number>().pipe(TakedownSettings.shape.chase_days.unwrap()),
  templates: z.record(Ground, Template),
  authorised_ids: z.array(z.string()),
});
const GROUNDS = Ground.options.map((value) => ({ value, label: GROUND_NAMES[value] }));

export function TakedownSettingsPage(): ReactNode {
  const query = useCall('getTakedownSettings', {});
  return (
    <Sheet title="Takedown notices">
      {query.data ? <Settings {...query.data} /> : <NotLoaded query={query} what="the settings" />}
    </Sheet>
  );
}

function Settings({ subgroups, ...settings }: Reply<'getTakedownSettings'>): ReactNode {
  const { mutateAsync: save } = useWrite('setTakedownSettings');
  const [ground, setGround] = useState<Ground>('phishing');
  const form = useForm({
    resolver: zodResolver(Typed),
    defaultValues: {
      ...settings,
      templates: { ...DEFAULT_TEMPLATES, ...settings.templates },
      authorised_ids: subgroups.filter((it) => it.has_authority).map(({ id }) => id),
    },
  });
  const faulty = Ground.options.filter(
    (it) => it !== ground && form.formState.errors.templates?.[it],
  );
  async function onSubmit({ templates, ...rest }: z.output<typeof Typed>): Promise<void> {
    // One that was left as it is follows Picket's own when that improves.
    const edited = Ground.options.filter(
      (it) => JSON.stringify(templates[it]) !== JSON.stringify(DEFAULT_TEMPLATES[it]),
    );
    await save({
      body: { ...rest, templates: Object.fromEntries(edited.map((it) => [it, templates[it]])) },
    });
    toast('success', 'Saved');
  }
  return (
    <Form form={form} onSubmit={onSubmit} disabledBecause={useWhyNot(write('organisation'))}>
      <Section
        title="Sender"
        about="Mail leaves from the server's own address, under this name. Replies come to this address."
      >
        <Field name="sender_name" label="Name" />
        <Field name="sender_address" label="E-mail address" type="email" />
      </Section>
      <Section
        title="Watching"
        about={
          `While a site still answers, each recipient is reminded up to ${MOST_REMINDERS} times. ` +
          'Then it is escalated.'
        }
      >
        <Field name="chase_days" label="Days between reminders" inputMode="numeric" />
        <Field name="user_agent" label="User agent" placeholder="A desktop browser's" />
      </Section>
      {subgroups.length > 0 && (
        <Section
          title="Standing authority"
          about="Any other subgroup's requests wait for your approval."
        >
          <ChecksField
            name="authorised_ids"
            label="Need no approval"
            choices={subgroups.map(({ id, name }) => ({ value: id, label: name }))}
          />
        </Section>
      )}
      <Section
        title="Templates"
        about={
          'A line is left out if its placeholder has no value. ' +
          `They are ${PLACEHOLDERS.map((it) => `{${it}}`).join(', ')}.`
        }
      >
        <div className="stack">
          <SegmentedControl
            size="small"
            aria-label="Template"
            options={GROUNDS}
            value={ground}
            onValueChange={(it) => setGround(Ground.parse(it))}
          />
          <div key={ground}>
            <Field name={`templates.${ground}.subject`} label="Subject" />
            <TextField name={`templates.${ground}.body`} label="Text" rows={14} className="mono" />
          </div>
        </div>
        {faulty.length > 0 && (
          <p className="danger">Also mend: {faulty.map((it) => GROUND_NAMES[it]).join(', ')}</p>
        )}
        <Submit text="Save">
          <Button
            variant="minimal"
            text="Restore this template"
            onClick={() =>
              form.setValue(`templates.${ground}`, DEFAULT_TEMPLATES[ground], { shouldDirty: true })
            }
          />
        </Submit>
      </Section>
    </Form>
  );
}
