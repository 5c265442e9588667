import { Button } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { MODULE_ATTRIBUTES, VIP_MODULES } from '../../src-shared/events/attributes.ts';
import { CREDENTIAL_STATUS_NAMES, holdsCredentials } from '../../src-shared/events/credentials.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import { describeQuery } from '../../src-shared/query/describe.ts';
import { printQuery, printValue } from '../../src-shared/query/print.ts';
import { labelOf, ROOT_TAG } from '../../src-shared/tags/tag.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall } from '../data/calls.ts';
import { type Choice, Picker } from '../forms/Picker.tsx';
import type { ClauseEditor } from '../query/clause-editor.ts';
import { useTagTree } from '../tags/inventory.ts';
import { MODULE_VIEWS } from './module-views.ts';

interface Props {
  module: ModuleKey | undefined;
  editor: ClauseEditor;
}

/** The fields that a module's own filters stand for. */
export const filteredFields = (module: ModuleKey | undefined): string[] =>
  module
    ? [
        ...MODULE_VIEWS[module].filters,
        ...(holdsCredentials(module) ? ['credential'] : []),
        ...(module === 'ssl' ? ['expires_at'] : []),
      ]
    : [];

const CREDENTIALS = Object.entries(CREDENTIAL_STATUS_NAMES).map(([key, label]) => ({
  value: `credential:${key}`,
  label,
}));

const EXPIRIES = [
  { value: 'expires_at:<now', label: 'Already' },
  { value: 'expires_at:<+14d', label: 'Within 14 days' },
  { value: 'expires_at:<+30d', label: 'Within 30 days' },
];

/** A module's own filters, and those that the tag inventory names. All edit the list's query. */
export function ModuleFilters({ module, editor }: Props): ReactNode {
  return (
    <>
      {module && holdsCredentials(module) && (
        <FieldPicker editor={editor} field="credential" name="Credential" offers={CREDENTIALS} />
      )}
      {module === 'ssl' && (
        <FieldPicker editor={editor} field="expires_at" name="Expires" offers={EXPIRIES} />
      )}
      {module &&
        MODULE_VIEWS[module].filters.map((field) => (
          <AttributePicker key={field} module={module} editor={editor} field={field} />
        ))}
      <TagPickers module={module} editor={editor} />
      {module && VIP_MODULES.includes(module) && (
        <MarkButton editor={editor} clause="is:vip" text="VIP" />
      )}
      <MarkButton editor={editor} clause="is:flagged" text="Flagged" />
    </>
  );
}

interface FieldProps {
  editor: ClauseEditor;
  field: string;
  name: string;
  /** Each value is a clause. */
  offers: Choice<string>[];
  isOpen?: boolean;
  onToggle?: (isOpen: boolean) => void;
}

function FieldPicker({ editor, field, offers, ...picker }: FieldProps): ReactNode {
  const current = editor.about(field);
  const selected = printQuery(current);
  const choices = [{ value: '', label: 'All' }, ...offers];
  if (choices.every(({ value }) => value !== selected)) {
    choices.unshift({
      value: selected,
      label: displayEvidence(describeQuery(current).replace(/^[\w ]+? is /, '')),
    });
  }
  return (
    <Picker
      {...picker}
      choices={choices}
      selected={selected}
      disabledBecause={editor.fault}
      onPick={(clause) => editor.set(field, clause)}
    />
  );
}

function AttributePicker({
  module,
  editor,
  field,
}: {
  module: ModuleKey;
  editor: ClauseEditor;
  field: string;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const values =
    useCall(
      'listAttributeValues',
      { params: { module }, query: { attribute: field } },
      { enabled: isOpen },
    ).data?.values ?? [];
  return (
    <FieldPicker
      {...{ editor, field, isOpen }}
      name={MODULE_ATTRIBUTES[module].find(({ key }) => key === field)?.name ?? field}
      offers={values.map((value) => ({
        value: `${field}:${printValue(value)}`,
        label: displayEvidence(value),
      }))}
      onToggle={setOpen}
    />
  );
}

/** Several of these can be in one query, so each minds only the clauses that it offers. */
function swap(editor: ClauseEditor, field: string, own: string[], clause: string): void {
  const others = editor.clauses
    .map(printQuery)
    .filter((it) => it.startsWith(`${field}:`) && !own.includes(it));
  editor.set(field, [...others, clause].join(' ').trim());
}

function TagPickers({ module, editor }: Props): ReactNode {
  const tree = useTagTree();
  const clauses = editor.clauses.map(printQuery);
  return tree
    .under(ROOT_TAG)
    .filter(
      (tag) => tag.filter_name && tag.is_active && (!module || (tag.menu_key ?? module) === module),
    )
    .map(({ id, filter_name }) => {
      const offers = tree.under(id).map((tag) => ({
        value: `tag:${printValue(tag.name)}`,
        label: displayEvidence(labelOf(tag)),
      }));
      const own = offers.map(({ value }) => value);
      return (
        <Picker
          key={id}
          name={filter_name}
          choices={[{ value: '', label: 'All' }, ...offers]}
          selected={own.find((it) => clauses.includes(it)) ?? ''}
          disabledBecause={editor.fault}
          onPick={(clause) => swap(editor, 'tag', own, clause)}
        />
      );
    });
}

function MarkButton({
  editor,
  clause,
  text,
}: {
  editor: ClauseEditor;
  clause: string;
  text: string;
}): ReactNode {
  const isOn = editor.clauses.map(printQuery).includes(clause);
  return (
    <Button
      variant="outlined"
      size="small"
      text={text}
      aria-label={`Only ${text}`}
      active={isOn}
      aria-pressed={isOn}
      disabled={Boolean(editor.fault)}
      title={editor.fault}
      onClick={() => swap(editor, 'is', [clause], isOn ? '' : clause)}
    />
  );
}
