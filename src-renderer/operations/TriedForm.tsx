import './operations.css';
import { Button, Callout, InputGroup } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { type FieldValues, useForm } from 'react-hook-form';
import type { z } from 'zod';
import type { Trial } from '../../src-shared/operations/server-settings.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { Form } from '../forms/Form.tsx';
import { toast } from '../shell/toasts.ts';

interface Props<Typed, Parsed> {
  schema: z.ZodType<Parsed, Typed>;
  /** As they are stored. Fields that the user has not touched follow them. */
  values: Typed;
  save: (values: Parsed) => Promise<unknown>;
  /** What the test is aimed at. */
  target: { label: string; action?: string; initial?: string };
  test: (values: Parsed, target: string) => Promise<Trial>;
  /** A further button. */
  extra?: ReactNode;
  children: ReactNode;
}

/** Settings that can be tried as they are typed, before they are saved. */
export function TriedForm<Typed extends FieldValues, Parsed>({
  schema,
  values,
  save,
  target: { label, action = 'Test', initial = '' },
  test,
  extra,
  children,
}: Props<Typed, Parsed>): ReactNode {
  const form = useForm<Typed, unknown, Parsed>({
    resolver: zodResolver(schema),
    values,
    resetOptions: { keepDirtyValues: true },
  });
  const { isDirty, isSubmitting, dirtyFields } = form.formState;
  const [target, setTarget] = useState(initial);
  const trial = useMutation({ mutationFn: (parsed: Parsed) => test(parsed, target) });
  const { reset: forgetOutcome } = trial;
  // An outcome says nothing about settings that have been edited since.
  useEffect(
    () =>
      form.subscribe({
        formState: { values: true },
        callback: ({ type }) => type === 'change' && forgetOutcome(),
      }),
    [form, forgetOutcome],
  );

  async function runTest(): Promise<void> {
    form.clearErrors('root');
    if (await form.trigger(undefined, { shouldFocus: true }))
      trial.mutate(schema.parse(form.getValues()));
  }

  async function onSubmit(parsed: Parsed): Promise<void> {
    await save(parsed);
    const typed = form.getValues();
    form.reset('password' in dirtyFields ? { ...typed, password: '' } : typed, {
      keepDirtyValues: false,
    });
    toast('success', 'Saved');
  }

  const outcome = trial.error ? { ok: false, message: trial.error.message } : trial.data;
  return (
    <Form form={form} onSubmit={onSubmit}>
      {children}
      <div className="row">
        <InputGroup
          className="trial-target"
          aria-label={label}
          placeholder={label}
          spellCheck={false}
          value={target}
          onValueChange={setTarget}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            void runTest();
          }}
        />
        <Button text={action} loading={trial.isPending} onClick={() => void runTest()} />
        <span className="grow" />
        {extra}
        <Button
          type="submit"
          intent={isDirty ? 'primary' : 'none'}
          text="Save"
          loading={isSubmitting}
        />
      </div>
      <div role="status">
        {outcome && (
          <Callout className="trial-outcome" compact intent={outcome.ok ? 'success' : 'danger'}>
            {revealInvisible(outcome.message)}
            {outcome.ok && isDirty && ' These settings are not saved yet.'}
          </Callout>
        )}
      </div>
    </Form>
  );
}
