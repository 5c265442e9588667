import { Checkbox, FormGroup, HTMLSelect, TextArea } from '@blueprintjs/core';
import { type ReactNode, useId } from 'react';
import { useController } from 'react-hook-form';
import type { Choice } from './Picker.tsx';

interface Props {
  name: string;
  label: string;
  help?: string | undefined;
}

export function SelectField({
  name,
  label,
  help,
  choices,
}: Props & { choices: Choice<string>[] }): ReactNode {
  const id = useId();
  const { field, fieldState } = useController<Record<string, string | null>>({ name });
  const { error } = fieldState;
  return (
    <FormGroup
      label={label}
      labelFor={id}
      intent={error && 'danger'}
      helperText={error?.message ?? help}
    >
      <HTMLSelect {...field} fill id={id} value={field.value ?? ''} options={choices} />
    </FormGroup>
  );
}

export function TextField({
  name,
  label,
  help,
  ...area
}: Props & { rows?: number; className?: string; placeholder?: string }): ReactNode {
  const id = useId();
  const { field, fieldState } = useController<Record<string, string | null>>({ name });
  const { ref, value, ...control } = field;
  const { error } = fieldState;
  return (
    <FormGroup
      label={label}
      labelFor={id}
      intent={error && 'danger'}
      helperText={error?.message ?? help}
    >
      <TextArea
        {...area}
        {...control}
        fill
        id={id}
        inputRef={ref}
        value={value ?? ''}
        intent={error && 'danger'}
        aria-invalid={Boolean(error)}
      />
    </FormGroup>
  );
}

export function CheckField({ name, label, help }: Props): ReactNode {
  const { field } = useController<Record<string, boolean>>({ name });
  return (
    <div className="check-field">
      <Checkbox
        label={label}
        checked={field.value}
        onChange={({ currentTarget }) => field.onChange(currentTarget.checked)}
      />
      {help && <p className="muted">{help}</p>}
    </div>
  );
}
