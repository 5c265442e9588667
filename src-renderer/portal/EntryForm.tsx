import { Button, FormGroup, HTMLSelect } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useState } from 'react';
import { useController, useForm } from 'react-hook-form';
import { z } from 'zod';
import { MODULE_NAMES, ModuleKey } from '../../src-shared/events/modules.ts';
import {
  CUSTOM_PREFIX,
  NewPortalEntry,
  type PortalChanges,
  type PortalEntry,
  PortalFields,
  whyNotUnder,
} from '../../src-shared/portal/entry.ts';
import { useWrite } from '../data/calls.ts';
import { Confirm } from '../forms/Confirm.tsx';
import { CheckField, SelectField } from '../forms/fields.tsx';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { toast } from '../shell/toasts.ts';
import { MoveButtons } from './MoveButtons.tsx';

type Kind = NewPortalEntry['kind'];

const WORDS: Record<Kind, { children: string; parent?: string; slug: string }> = {
  application: { children: 'Modules', slug: '/capabilities/' },
  module: { children: 'Menus', parent: 'Application', slug: '/capabilities/' },
  menu: { children: 'Child nodes', parent: 'Module or parent menu', slug: '/events/' },
};

const Existing = PortalFields.extend({ menu_key: z.string() });
const Added = PortalFields.extend({ menu_key: NewPortalEntry.shape.menu_key });
type Values = z.output<typeof Existing>;

interface Props {
  kind: Kind;
  /** Left out for a new one. */
  entry: PortalEntry | undefined;
  entries: PortalEntry[];
  onAdded: (key: string) => void;
}

/** A field that the entry lacks gets a valid stand-in, which is neither shown nor sent. */
const valuesOf = (entry: PortalEntry): Values => ({
  ...entry,
  slug: entry.slug ?? entry.menu_key,
  es_index: ModuleKey.catch('dark-web').parse(entry.es_index),
  parent: entry.parent ?? '',
});

export function EntryForm({ kind, entry, entries, onAdded }: Props): ReactNode {
  const self = entry ?? { menu_key: CUSTOM_PREFIX, kind, name: '', children: [] };
  const parents = entries.filter((it) => !whyNotUnder(self, it, entries));
  const blank: Values = {
    ...self,
    short_name: '',
    description: '',
    slug: '',
    es_index: 'dark-web',
    visible: true,
    folds: true,
    parent: parents[0]?.menu_key ?? '',
  };
  const form = useForm({
    resolver: zodResolver(entry ? Existing : Added),
    values: entry ? valuesOf(entry) : blank,
    resetOptions: { keepDirtyValues: true },
  });
  const { dirtyFields, isDirty } = form.formState;
  // The revision that the typing began from, so that another admin's edit meanwhile is noticed.
  const [revision, setRevision] = useState(entry?.revision ?? 0);
  if (entry && !isDirty && revision < entry.revision) setRevision(entry.revision);
  const add = useWrite('addPortalEntry');
  const edit = useWrite('editPortalEntry');
  const remove = useWrite('removePortalEntry');
  const [isRemoving, setRemoving] = useState(false);

  async function save({ es_index, ...values }: Values): Promise<void> {
    if (!entry) {
      const added = await add.mutateAsync({
        body: { ...values, kind, ...(kind === 'menu' && { es_index }) },
      });
      toast('success', `Added ${added.name}`);
      return onAdded(added.menu_key);
    }
    const changes: PortalChanges = Object.fromEntries(
      Object.entries({ ...values, es_index }).filter(([field]) => field in dirtyFields),
    );
    const saved = await edit
      .mutateAsync({ params: { menu_key: entry.menu_key }, body: { ...changes, revision } })
      // Having been shown both values, the admin may insist by saving again.
      .finally(() => setRevision(entry.revision));
    setRevision(saved.revision);
    form.reset(valuesOf(saved), { keepDirtyValues: false });
    toast('success', `Saved ${saved.name}`);
  }

  const words = WORDS[kind];
  const removal = entry?.is_built_in ? 'Restore defaults' : 'Remove';
  return (
    <Form form={form} onSubmit={save}>
      <div className="side-by-side">
        <Field name="name" label="Name" autoFocus={!entry} />
        <Field name="short_name" label="Short name" help="Shown in the navigation." />
      </div>
      <Field name="description" label="Description" help="Shown in All Capabilities." />
      <div className="side-by-side">
        <fieldset className="form-fields" disabled={Boolean(entry)}>
          <Field name="menu_key" label="Menu key" help="Names it for good." />
        </fieldset>
        {entry?.slug !== null && (
          <Field name="slug" label="Slug" help={`Its address, after ${words.slug}`} />
        )}
      </div>
      <div className="side-by-side">
        {words.parent && (
          <SelectField
            name="parent"
            label={words.parent}
            choices={parents.map((it) => ({
              value: it.menu_key,
              label: it.kind === 'menu' ? `Under ${it.name}` : it.name,
            }))}
          />
        )}
        {kind === 'menu' && entry?.es_index !== null && (
          <SelectField
            name="es_index"
            label="ES index"
            help="The event source that it lists."
            choices={ModuleKey.options.map((value) => ({
              value,
              label: `${value} (${MODULE_NAMES[value]})`,
            }))}
          />
        )}
      </div>
      {entry && <Children label={words.children} {...{ entry, entries }} />}
      <CheckField
        name="visible"
        label="Visible"
        help="Hiding it for everyone is not a permission: its address still works."
      />
      {kind === 'module' && <CheckField name="folds" label="Fold its menus away under its name" />}
      <Submit text={entry ? 'Save' : 'Add'}>
        {entry?.is_edited && (
          <Button
            variant="minimal"
            intent="danger"
            text={removal}
            onClick={() => setRemoving(true)}
          />
        )}
      </Submit>
      {entry && isRemoving && (
        <Confirm
          action={removal}
          onClose={() => setRemoving(false)}
          onConfirm={() => remove.mutateAsync({ params: { menu_key: entry.menu_key } })}
        >
          {entry.is_built_in
            ? `Undo every change to ${entry.name}?`
            : `Remove ${entry.name} from everyone's navigation?`}
        </Confirm>
      )}
    </Form>
  );
}

function Children({
  label,
  entry,
  entries,
}: {
  label: string;
  entry: PortalEntry;
  entries: PortalEntry[];
}): ReactNode {
  const { value: keys, onChange } = useController<Values, 'children'>({ name: 'children' }).field;
  const others = entries.filter(
    (it) => !keys.includes(it.menu_key) && !whyNotUnder(it, entry, entries),
  );
  if (keys.length + others.length === 0) return null;
  return (
    <FormGroup label={label}>
      <ol className="portal-children" aria-label={label}>
        {keys.map((key) => {
          const name = entries.find((it) => it.menu_key === key)?.name ?? key;
          return (
            <li key={key} className="row">
              <span className="grow">{name}</span>
              <MoveButtons name={name} item={key} among={keys} onMove={onChange} />
            </li>
          );
        })}
      </ol>
      <HTMLSelect
        fill
        aria-label="Move here"
        value=""
        options={[
          { value: '', label: 'Move one here…' },
          ...others.map((it) => ({ value: it.menu_key, label: it.name })),
        ]}
        onChange={({ currentTarget }) => onChange([...keys, currentTarget.value])}
      />
    </FormGroup>
  );
}
