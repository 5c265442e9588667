import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { z } from 'zod';
import { allows } from '../../src-shared/access/rights.ts';
import { text } from '../../src-shared/contract/call.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { MODULE_ATTRIBUTES } from '../../src-shared/events/attributes.ts';
import { SECRET_NAMES, type SecretKind } from '../../src-shared/events/credentials.ts';
import { MAGNITUDE_NAMES } from '../../src-shared/events/magnitude.ts';
import { MODULE_NAMES, ModuleKey } from '../../src-shared/events/modules.ts';
import { useWrite } from '../data/calls.ts';
import { choicesOf } from '../forms/choices.ts';
import { SelectField, TextField } from '../forms/fields.tsx';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { useOrganisation } from '../session/current.ts';
import { toast } from '../shell/toasts.ts';

const Typed = z.object({
  module: ModuleKey,
  title: text(500).min(1, 'An event needs a title'),
  magnitude: z.string(),
  host: z.string(),
  url: z.string(),
  cves: z.string(),
  description: z.string(),
  secret: z.string(),
  attributes: z.record(z.string(), z.string().optional()),
});

const SECRET_OF: Partial<Record<ModuleKey, SecretKind>> = {
  credentials: 'password',
  'stealer-logs': 'password',
  'code-repositories': 'secret',
  'api-platforms': 'secret',
};

interface Props {
  module: ModuleKey | undefined;
  onAdded: (id: string) => void;
  onClose: () => void;
}

export function AddEventDialog({ module: given, onAdded, onClose }: Props): ReactNode {
  const { rights, organization } = useOrganisation();
  const modules = ModuleKey.options.filter((key) => allows(rights, write(key)));
  const { mutateAsync } = useWrite('addEvents');
  const blank = {
    title: '',
    host: '',
    url: '',
    cves: '',
    description: '',
    secret: '',
    attributes: {},
  };
  const form = useForm({
    resolver: zodResolver(Typed),
    defaultValues: { ...blank, module: given ?? modules[0] ?? 'web-apps', magnitude: 'medium' },
  });
  const module = useWatch({ control: form.control, name: 'module' });
  const secretKind = SECRET_OF[module];

  async function send({
    secret,
    cves,
    attributes,
    ...fields
  }: z.output<typeof Typed>): Promise<void> {
    const event = {
      ...fields,
      cves: [cves],
      // What was typed for another module is not sent.
      attributes: Object.fromEntries(
        MODULE_ATTRIBUTES[module].map(({ key }) => [key, attributes[key]]),
      ),
      secrets: secretKind ? { [secretKind]: secret } : {},
    };
    const {
      ids: [id],
      refused,
      created,
    } = await mutateAsync({ body: { events: [event], source: 'manual' } });
    if (!id) throw new Error(refused[0]?.reason);
    if (created > 0) toast('success', 'Added the event');
    else toast('info', 'This finding was already known. Here is its event.');
    onClose();
    onAdded(id);
  }

  return (
    <FormDialog
      title={`Add an event to ${organization.name}`}
      action="Add event"
      {...{ form, onClose }}
      onSubmit={send}
    >
      <Field name="title" label="Title" autoFocus />
      <div className="side-by-side">
        {!given && (
          <SelectField
            name="module"
            label="Module"
            choices={modules.map((value) => ({ value, label: MODULE_NAMES[value] }))}
          />
        )}
        <SelectField name="magnitude" label="Magnitude" choices={choicesOf(MAGNITUDE_NAMES)} />
        <Field name="host" label="Host" placeholder="name:port" />
        <Field name="url" label="URL" placeholder="May be defanged" />
        {module === 'cve' && <Field name="cves" label="CVE ids" />}
        {MODULE_ATTRIBUTES[module].map(({ key, name, kind }) => (
          <Field
            key={key}
            name={`attributes.${key}`}
            label={name}
            placeholder={kind === 'date' ? 'YYYY-MM-DD' : undefined}
          />
        ))}
        {secretKind && (
          <Field
            name="secret"
            label={SECRET_NAMES[secretKind]}
            type="password"
            autoComplete="new-password"
          />
        )}
      </div>
      <TextField name="description" label="Description" rows={2} />
    </FormDialog>
  );
}
