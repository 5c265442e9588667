import { Checkbox, FormGroup, type FormGroupProps, HTMLSelect, TextArea } from '@blueprintjs/core';
import { type ReactNode, useId } from 'react';
import { type ControllerRenderProps, useController } from 'react-hook-form';
import type { Choice } from './Picker.tsx';

interface Props {
  name: string;
  label: string;
  help?: string | undefined;
}

/** A text field's state in its form, and the props of the group around its control. */
function useTextField({ name, label, help }: Props): {
  id: string;
  field: ControllerRenderProps<Record<string, string | null>>;
  group: FormGroupProps;
} {
  const id = useId();
  const { field, fieldState } = useController<Record<string, string | null>>({ name });
  const { error } = fieldState;
  const helperText = error?.message ?? help;
  return { id, field, group: { label, labelFor: id, intent: error && 'danger', helperText } };
}

export function SelectField({
  choices,
  ...props
}: Props & { choices: Choice<string>[] }): ReactNode {
  const { id, field, group } = useTextField(props);
  return (
    <FormGroup {...group}>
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
  const { id, field, group } = useTextField({ name, label, help });
  const { ref, value, ...control } = field;
  return (
    <FormGroup {...group}>
      <TextArea
        {...area}
        {...control}
        fill
        id={id}
        inputRef={ref}
        value={value ?? ''}
        intent={group.intent}
        aria-invalid={group.intent === 'danger'}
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
