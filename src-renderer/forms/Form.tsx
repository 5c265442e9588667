import './forms.css';
import { Button, Callout, FormGroup, InputGroup, type InputGroupProps } from '@blueprintjs/core';
import { type ReactNode, useId, useRef } from 'react';
import {
  Controller,
  type FieldValues,
  FormProvider,
  useFormState,
  type UseFormReturn,
} from 'react-hook-form';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { Refusal } from '../../src-shared/contract/problem.ts';
import { bringIntoView } from '../shell/bring-into-view.ts';
import { isMarked } from './dirty.ts';
import { useUnsavedEdits } from './UnsavedEdits.tsx';

export interface FormProps<Typed extends FieldValues, Parsed> {
  form: UseFormReturn<Typed, unknown, Parsed>;
  /** If it throws, the message is shown and what was typed stays. */
  onSubmit: (values: Parsed) => Promise<unknown>;
  /** Disables the whole form, and says why. */
  disabledBecause?: string | undefined;
  children: ReactNode;
}

/** The server names a field by its key in the request. The reader knows it by its label. */
function inWordsOf(form: HTMLFormElement | null, error: unknown): string {
  const keys = error instanceof Refusal ? Object.keys(error.problem.fields) : [];
  return keys.reduce((message, key) => {
    const input = form?.elements.namedItem(key);
    const label = input && 'labels' in input && input.labels instanceof NodeList && input.labels[0];
    return label ? message.replace(`${key}: `, () => `${label.textContent?.trim()}: `) : message;
  }, messageOf(error));
}

/** A button loses the focus while it waits, and a dialog's keys work only from inside it. */
function showRefusal(element: HTMLElement | null): void {
  bringIntoView(element);
  if (document.activeElement?.matches('body, :disabled')) element?.focus();
}

export function Form<Typed extends FieldValues, Parsed>({
  form,
  onSubmit,
  disabledBecause,
  children,
}: FormProps<Typed, Parsed>): ReactNode {
  /** What has been saved, or is being saved by a handler that may itself leave the page. */
  const sent = useRef<string>(null);
  const element = useRef<HTMLFormElement>(null);
  const typed = (): string => JSON.stringify(form.getValues());
  async function send(values: Parsed): Promise<void> {
    sent.current = typed();
    try {
      await onSubmit(values);
    } catch (error) {
      sent.current = null;
      form.setError('root', { message: inWordsOf(element.current, error) });
    }
  }
  const { dirtyFields, errors } = form.formState;
  useUnsavedEdits(() => !disabledBecause && isMarked(dirtyFields) && typed() !== sent.current);
  const refused = errors.root?.message;
  return (
    <FormProvider {...form}>
      <form
        ref={element}
        noValidate
        onSubmit={(event) => {
          // React passes events up through a dialog's portal, to any form that opened it.
          event.stopPropagation();
          void form.handleSubmit(send)(event);
        }}
      >
        {refused && (
          <div ref={showRefusal} tabIndex={-1}>
            <Callout className="form-error" intent="danger" compact role="alert">
              {refused}
            </Callout>
          </div>
        )}
        <fieldset
          className="form-fields"
          disabled={disabledBecause !== undefined}
          title={disabledBecause}
        >
          {children}
        </fieldset>
      </form>
    </FormProvider>
  );
}

type FieldProps = Pick<
  InputGroupProps,
  'type' | 'inputMode' | 'autoFocus' | 'autoComplete' | 'placeholder'
> & {
  name: string;
  label: string;
  help?: string | undefined;
  /** Offered while typing. Anything else can be typed too. */
  suggestions?: string[] | undefined;
};

/** A labelled input of the surrounding form, with its error in place of its help. */
export function Field({ name, label, help, suggestions, ...input }: FieldProps): ReactNode {
  const id = useId();
  return (
    <Controller
      name={name}
      render={({ field: { ref, value, ...field }, fieldState: { error } }) => (
        <FormGroup
          label={label}
          labelFor={id}
          intent={error && 'danger'}
          helperText={
            (error?.message ?? help) && <span id={`${id}-help`}>{error?.message ?? help}</span>
          }
        >
          <InputGroup
            {...input}
            {...field}
            id={id}
            inputRef={ref}
            value={String(value ?? '')}
            intent={error && 'danger'}
            aria-invalid={Boolean(error)}
            aria-describedby={(error ?? help) ? `${id}-help` : undefined}
            list={suggestions && `${id}-list`}
          />
          {suggestions && (
            <datalist id={`${id}-list`}>
              {suggestions.map((text) => (
                <option key={text}>{text}</option>
              ))}
            </datalist>
          )}
        </FormGroup>
      )}
    />
  );
}

export function SubmitButton({ text }: { text: string }): ReactNode {
  const { isSubmitting } = useFormState();
  return <Button type="submit" intent="primary" text={text} loading={isSubmitting} />;
}

/** The surrounding form's last line: the way out of it, if any, and its button. */
export function Submit({ text, children }: { text: string; children?: ReactNode }): ReactNode {
  return (
    <div className="row form-actions">
      {children}
      <span className="grow" />
      <SubmitButton text={text} />
    </div>
  );
}
