import type { ReactNode } from 'react';
import type { z } from 'zod';
import { write } from '../../src-shared/contract/permissions.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Confirm } from '../forms/Confirm.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { useEditForm } from '../forms/use-edit-form.ts';
import { useWhyNot } from '../session/current.ts';
import type { Typed } from './forms.ts';

interface Stored {
  id: string;
  revision: number;
}

interface Editing<Fields extends object> {
  /** In lower case. */
  noun: string;
  schema: z.ZodType<Fields, Typed>;
  /** The names of the form's fields, with what a new entry starts with. */
  blank: Typed;
  fields: ReactNode;
  /** What is chosen for a new entry, and cannot be changed later. */
  fixedFields?: ReactNode;
  add: (input: { body: Fields }) => Promise<unknown>;
  edit: (input: {
    params: { id: string };
    body: Fields & { revision: number };
  }) => Promise<unknown>;
}

interface Props<Entry extends Stored, Fields extends object> extends Editing<Fields> {
  title: string;
  about: string;
  entries: Entry[];
  nameOf: (entry: Entry) => string;
  columns: [heading: string, show: (entry: Entry) => ReactNode, className?: string][];
  remove: (input: { params: { id: string } }) => Promise<unknown>;
  /** Below the table. */
  children?: ReactNode;
}

/** One part of the model: its entries, and the ways to add, change and delete them. */
export function Entries<Entry extends Stored, Fields extends object>(
  props: Props<Entry, Fields>,
): ReactNode {
  const { title, about, noun, entries, nameOf, columns, remove, children } = props;
  const disabledBecause = useWhyNot(write('nexus'));
  const look = { variant: 'minimal', disabledBecause } as const;
  return (
    <section aria-label={title}>
      <div className="row spread">
        <h2 className="label">{title}</h2>
        <ActionButton icon="plus" text={`Add ${noun}…`} disabledBecause={disabledBecause}>
          {(onClose) => <EntryDialog {...props} onClose={onClose} />}
        </ActionButton>
      </div>
      <p className="muted">{about}</p>
      {entries.length > 0 && (
        <table className="plain-table" aria-label={title}>
          <thead>
            <tr>
              <th>Name</th>
              {columns.map(([heading, , className]) => (
                <th key={heading} className={className}>
                  {heading}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {entries.map((entry) => (
              <tr key={entry.id}>
                <th scope="row">{nameOf(entry)}</th>
                {columns.map(([heading, show, className]) => (
                  <td key={heading} className={className}>
                    {show(entry)}
                  </td>
                ))}
                <td className="actions">
                  <ActionButton {...look} icon="edit" aria-label={`Edit ${nameOf(entry)}`}>
                    {(onClose) => <EntryDialog {...props} entry={entry} onClose={onClose} />}
                  </ActionButton>
                  <ActionButton {...look} icon="trash" aria-label={`Delete ${nameOf(entry)}`}>
                    {(onClose) => (
                      <Confirm
                        action="Delete"
                        onClose={onClose}
                        onConfirm={() => remove({ params: { id: entry.id } })}
                      >
                        Delete the {noun} “{nameOf(entry)}”? Stored calculations keep their figures.
                      </Confirm>
                    )}
                  </ActionButton>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {children}
    </section>
  );
}

function EntryDialog<Fields extends object>({
  noun,
  schema,
  blank,
  fields,
  fixedFields,
  add,
  edit,
  entry,
  onClose,
}: Editing<Fields> & { entry?: Stored; onClose: () => void }): ReactNode {
  const typedIn = (stored: Stored): Typed =>
    Object.fromEntries(
      Object.keys(blank).map((it) => [it, `${Reflect.get(stored, it) ?? blank[it]}`]),
    );
  const editing = useEditForm({
    schema,
    values: entry ? typedIn(entry) : blank,
    revision: entry?.revision ?? 0,
    async save({ revision }): Promise<void> {
      const body = schema.parse(editing.form.getValues());
      await (entry
        ? edit({ params: { id: entry.id }, body: { ...body, revision } })
        : add({ body }));
      onClose();
    },
  });
  return (
    <FormDialog
      {...editing}
      title={`${entry ? 'Edit' : 'Add'} ${noun}`}
      action={entry ? 'Save' : 'Add'}
      onClose={onClose}
    >
      {!entry && fixedFields}
      {fields}
    </FormDialog>
  );
}
