import { zodResolver } from '@hookform/resolvers/zod';
import { useEffect, useRef } from 'react';
import { type FieldValues, useForm } from 'react-hook-form';
import type { z } from 'zod';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { toast } from '../shell/toasts.ts';
import { isMarked } from './dirty.ts';
import type { FormProps } from './Form.tsx';

interface Edited<Typed, Parsed> {
  schema: z.ZodType<Parsed, Typed>;
  /** The record as the server has it now. Fields that the user has not touched follow it. */
  values: Typed;
  revision: number;
  save: (change: Partial<Parsed> & { revision: number }) => Promise<unknown>;
}

/** A form over a record that others may be editing. It sends only what the user changed. */
export function useEditForm<Typed extends FieldValues, Parsed extends FieldValues>({
  schema,
  values,
  revision,
  save,
}: Edited<Typed, Parsed>): Pick<FormProps<Typed, Parsed>, 'form' | 'onSubmit'> {
  const form = useForm<Typed, unknown, Parsed>({
    resolver: zodResolver(schema),
    values,
    resetOptions: { keepDirtyValues: true },
  });
  // The form's own `isDirty` is cleared whenever the server's values arrive. These marks are not.
  const { dirtyFields } = form.formState;
  const isDirty = isMarked(dirtyFields);
  const basedOn = useRef(revision);
  useEffect(() => {
    if (!isDirty) basedOn.current = revision;
  }, [isDirty, revision]);

  async function onSubmit(parsed: Parsed): Promise<void> {
    const change: Partial<Parsed> = { ...parsed };
    for (const field of Object.keys(change))
      if (!isMarked(Reflect.get(dirtyFields, field))) delete change[field];
    try {
      await save({ ...change, revision: basedOn.current });
    } catch (error) {
      if (!hasCode(error, 'conflict')) throw error;
      basedOn.current = revision;
      throw new Error(`${error.message} Save again to keep yours.`, { cause: error });
    }
    form.reset(form.getValues(), { keepDirtyValues: false });
    toast('success', 'Saved');
  }
  return { form, onSubmit };
}
