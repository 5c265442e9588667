import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { read, write } from '../../src-shared/contract/permissions.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import type { FilterSubject } from '../../src-shared/filters/calls.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useCall } from '../data/calls.ts';
import { useHasFirstPage } from '../data/first-page.ts';
import { type Choice, Picker } from '../forms/Picker.tsx';
import type { ListView } from '../grid/list-view.ts';
import { useWhyNot } from '../session/current.ts';
import { laterDialog } from '../shell/later.tsx';

const SaveFilterDialog = laterDialog((parts) => parts.SaveFilterDialog);

export interface SavedMenuProps {
  subject: FilterSubject;
  module: ModuleKey | undefined;
  view: ListView;
}

/** Applies a saved filter to a list, or saves the list's query as one. */
export function SavedMenu({ subject, module, view }: SavedMenuProps): ReactNode {
  const navigate = useNavigate();
  const [isOpen, setOpen] = useState(false);
  const [isSaving, setSaving] = useState(false);
  const cannotRead = useWhyNot(read('filters'));
  const canSave = !useWhyNot(write('filters'));
  const { data } = useCall(
    'listSavedFilters',
    { query: { subject, limit: LIMITS.pageRows } },
    { enabled: useHasFirstPage() && !cannotRead },
  );
  useCommand('applySavedFilter', () => setOpen(true), !cannotRead);
  useCommand('saveFilter', () => setSaving(true), canSave);
  if (cannotRead) return null;

  const filters = data?.items.filter(({ menu_key }) => !menu_key || menu_key === module) ?? [];
  const current = filters.find(({ query }) => query === view.params.q);
  const choices: Choice<string>[] = [
    ...filters.map(({ id, name }) => ({ value: id, label: revealInvisible(name) })),
    ...(canSave ? [{ value: 'save', label: 'Save this filter…' }] : []),
    { value: 'manage', label: 'Manage and share filters' },
  ];
  function pick(choice: string): void {
    const filter = filters.find(({ id }) => id === choice);
    if (filter) view.set({ q: filter.query, page: 1 });
    else if (choice === 'save') setSaving(true);
    else void navigate(current ? `/filters?open=${current.id}` : '/filters');
  }
  return (
    <>
      <Picker
        name="Saved filter"
        choices={choices}
        selected={current?.id ?? ''}
        onPick={pick}
        isOpen={isOpen}
        onToggle={setOpen}
      >
        {current ? revealInvisible(current.name) : 'Saved'}
      </Picker>
      {isSaving && (
        <SaveFilterDialog {...{ subject, module, view }} onClose={() => setSaving(false)} />
      )}
    </>
  );
}
