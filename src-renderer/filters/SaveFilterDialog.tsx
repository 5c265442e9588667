import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { useWrite } from '../data/calls.ts';
import { FormDialog } from '../forms/FormDialog.tsx';
import { toast } from '../shell/toasts.ts';
import { filterForm, FilterFormFields, NameField } from './FilterFormFields.tsx';
import type { SavedMenuProps } from './SavedMenu.tsx';

export function SaveFilterDialog({
  subject,
  module,
  view,
  onClose,
}: SavedMenuProps & { onClose: () => void }): ReactNode {
  const { mutateAsync: save } = useWrite('saveFilter');
  const menu_key = module ?? null;
  const form = useForm({
    resolver: zodResolver(filterForm(subject)),
    defaultValues: { name: '', query: view.params.q, shared: true },
  });
  return (
    <FormDialog
      title="Save this filter"
      action="Save"
      form={form}
      onClose={onClose}
      onSubmit={async (fields) => {
        const { name, query } = await save({ body: { ...fields, subject, menu_key } });
        toast('success', `Saved “${name}”`);
        onClose();
        view.set({ q: query });
      }}
    >
      <NameField autoFocus />
      <FilterFormFields subject={subject} menu_key={menu_key} />
    </FormDialog>
  );
}
