import { Button, Checkbox } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import type { Choice } from './Picker.tsx';

interface Props {
  name: string;
  label: string;
  choices: Choice<string>[];
}

/** A list of the surrounding form, chosen by ticking. */
export function ChecksField({ name, label, choices }: Props): ReactNode {
  const { field, fieldState } = useController<Record<string, string[]>>({ name });
  const all = choices.map(({ value }) => value);
  const hasAll = all.every((value) => field.value.includes(value));
  const toggle = (one: string): void =>
    field.onChange(all.filter((value) => field.value.includes(value) !== (value === one)));
  return (
    <div className="checks-field" role="group" aria-label={label}>
      <div className="row spread">
        {label}
        {all.length > 3 && (
          <Button
            variant="minimal"
            size="small"
            text={hasAll ? 'Choose none' : 'Choose all'}
            onClick={() => field.onChange(hasAll ? [] : all)}
          />
        )}
      </div>
      <div className="checks">
        {choices.map(({ value, label: text }) => (
          <Checkbox
            key={value}
            label={text}
            checked={field.value.includes(value)}
            onChange={() => toggle(value)}
          />
        ))}
      </div>
      {fieldState.error && <p className="danger">{fieldState.error.message}</p>}
    </div>
  );
}
