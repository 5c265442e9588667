import { FormGroup, HTMLSelect } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useController, useForm } from 'react-hook-form';
import { z } from 'zod';
import { MODULE_NAMES, ModuleKey } from '../../src-shared/events/modules.ts';
import {
  CUSTOM_PREFIX,
  NewPortalEntry,
  type PortalEntry,
  PortalFields,
  whyNotUnder,
} from '../../src-shared/portal/entry.ts';
import { useWrite } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Confirm } from '../forms/Confirm.tsx';
import { CheckField, SelectField } from '../forms/fields.tsx';
import { Field, Form, Submit } from '../forms/Form.tsx';
import { useEditForm } from '../forms/use-edit-form.ts';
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

const parentsFor = (
  entry: Parameters<typeof whyNotUnder>[0],
  entries: PortalEntry[],
): PortalEntry[] => entries.filter((it) => !whyNotUnder(entry, it, entries));

interface Props {
  kind: Kind;
  entries: PortalEntry[];
}

export function AddEntry({
  kind,
  entries,
  onAdded,
}: Props & { onAdded: (key: string) => void }): ReactNode {
  const blank = { menu_key: CUSTOM_PREFIX, name: '', children: [] };
  const parents = parentsFor({ ...blank, kind }, entries);
  const add = useWrite('addPortalEntry');
  const form = useForm({
    resolver: zodResolver(Added),
    defaultValues: {
      ...blank,
      short_name: '',
      description: '',
      slug: '',
      es_index: 'dark-web',
      visible: true,
      folds: true,
      shows_navigation: true,
      parent: parents[0]?.menu_key,
    },
  });
  async function save({ es_index, ...values }: Values): Promise<void> {
    const added = await add.mutateAsync({
      body: { ...values, kind, ...(kind === 'menu' && { es_index }) },
    });
    toast('success', `Added ${added.name}`);
    onAdded(added.menu_key);
  }
  return (
    <Form form={form} onSubmit={save}>
      <Fields {...{ kind, parents }} />
      {kind !== 'menu' && (
        <p className="muted">It shows in the navigation once there is a menu in it.</p>
      )}
      <Submit text="Add" />
    </Form>
  );
}

export function EditEntry({ kind, entries, entry }: Props & { entry: PortalEntry }): ReactNode {
  const params = { menu_key: entry.menu_key };
  const edit = useWrite('editPortalEntry');
  const remove = useWrite('removePortalEntry');
  const editing = useEditForm({
    schema: Existing,
    // A field that the entry lacks gets a valid stand-in, which is neither shown nor sent.
    values: {
      ...entry,
      slug: entry.slug ?? entry.menu_key,
      es_index: ModuleKey.catch('dark-web').parse(entry.es_index),
      parent: entry.parent ?? '',
    },
    revision: entry.revision,
    save: (body) => edit.mutateAsync({ params, body }),
  });
  const removal = entry.is_built_in ? 'Restore defaults' : 'Remove';
  return (
    <Form {...editing}>
      <Fields {...{ kind, entry }} parents={parentsFor(entry, entries)} />
      <Children label={WORDS[kind].children} {...{ entry, entries }} />
      <Submit text="Save">
        {entry.is_edited && (
          <ActionButton variant="minimal" intent="danger" text={removal}>
            {(onClose) => (
              <Confirm
                action={removal}
                onClose={onClose}
                onConfirm={() => remove.mutateAsync({ params })}
              >
                {entry.is_built_in
                  ? `Undo every change to ${entry.name}?`
                  : `Remove ${entry.name} from everyone's navigation?`}
              </Confirm>
            )}
          </ActionButton>
        )}
      </Submit>
    </Form>
  );
}

function Fields({
  kind,
  entry,
  parents,
}: {
  kind: Kind;
  entry?: PortalEntry;
  parents: PortalEntry[];
}): ReactNode {
  const words = WORDS[kind];
  return (
    <>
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
      <CheckField
        name="visible"
        label="Visible"
        help="Hiding it for everyone is not a permission: its address still works."
      />
      {kind === 'menu' && (
        <CheckField
          name="shows_navigation"
          label="Show the navigation beside its page"
          help="Without it the page has the whole width, and a button in the header brings it back."
        />
      )}
      {kind === 'module' && <CheckField name="folds" label="Fold its menus away under its name" />}
    </>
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
