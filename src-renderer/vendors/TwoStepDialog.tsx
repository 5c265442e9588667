import { Dialog } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import type { FieldValues, Path } from 'react-hook-form';
import { Refusal } from '../../src-shared/contract/problem.ts';
import type { FormProps } from '../forms/Form.tsx';
import { DialogForm } from '../forms/FormDialog.tsx';

interface Props<Typed extends FieldValues, Parsed> extends FormProps<Typed, Parsed> {
  title: string;
  action: string;
  /** The first page, and its fields. The children are the second. */
  first: ReactNode;
  firstFields: Path<Typed>[];
  onClose: () => void;
}

/** One form on two pages. A refusal of something on the first goes back to it. */
export function TwoStepDialog<Typed extends FieldValues, Parsed>(
  props: Props<Typed, Parsed>,
): ReactNode {
  const { title, action, form, first, firstFields, onSubmit, onClose, children } = props;
  const [step, setStep] = useState(1);
  async function send(values: Parsed): Promise<void> {
    try {
      await onSubmit(values);
    } catch (error) {
      if (error instanceof Refusal && firstFields.some((it) => it in error.problem.fields))
        setStep(1);
      throw error;
    }
  }
  async function next(): Promise<void> {
    form.clearErrors();
    if (await form.trigger(firstFields, { shouldFocus: true })) setStep(2);
  }
  return (
    <Dialog isOpen title={`${title} (${step} of 2)`} canOutsideClickClose={false} onClose={onClose}>
      <div
        onSubmitCapture={(event) => {
          if (step === 2) return;
          event.preventDefault();
          event.stopPropagation();
          void next();
        }}
      >
        <DialogForm
          form={form}
          onSubmit={send}
          action={step === 1 ? 'Next' : action}
          closeText={step === 1 ? 'Cancel' : 'Back'}
          onClose={step === 1 ? onClose : () => setStep(1)}
        >
          <div key={step}>{step === 1 ? first : children}</div>
        </DialogForm>
      </div>
    </Dialog>
  );
}
