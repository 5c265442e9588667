import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { Field } from './Form.tsx';
import { FormDialog } from './FormDialog.tsx';

export interface RangeDialogProps {
  onRange: (range: string) => void;
  onClose: () => void;
}

/** The choice, in a list of ranges, that opens this. */
export const CUSTOM_RANGE = { value: 'custom', label: 'Custom…' };

const Days = z
  .object({ from: z.iso.date('Enter a date'), to: z.iso.date('Enter a date') })
  .refine(({ from, to }) => from <= to, {
    path: ['to'],
    message: 'It must not be before the first',
  });

export function DaysDialog({ onRange, onClose }: RangeDialogProps): ReactNode {
  const form = useForm({ resolver: zodResolver(Days), defaultValues: { from: '', to: '' } });
  return (
    <FormDialog
      title="Custom range"
      action="Show"
      form={form}
      onClose={onClose}
      onSubmit={async ({ from, to }) => {
        onRange(`${from}..${to}`);
        onClose();
      }}
    >
      <Field name="from" label="First day" type="date" autoFocus />
      <Field name="to" label="Last day" type="date" />
    </FormDialog>
  );
}
