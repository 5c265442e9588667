import { Button, MenuItem } from '@blueprintjs/core';
import { Select } from '@blueprintjs/select';
import { type ReactNode, useState } from 'react';
import { fold } from '../../src-shared/text/fold.ts';

export interface Choice<Value> {
  value: Value;
  label: string;
}

interface Props<Value> {
  /** What is being chosen, for screen readers and the tooltip. */
  name: string;
  choices: Choice<Value>[];
  selected: Value;
  onPick: (value: Value) => void;
  /** Defaults to the name and the selected choice. */
  children?: ReactNode;
  /** Disables it, and says why. */
  disabledBecause?: string | undefined;
  isOpen?: boolean;
  onToggle?: (isOpen: boolean) => void;
}

/** A button that opens a list to type into: a few letters and Enter make the choice. */
export function Picker<Value>({
  name,
  choices,
  selected,
  onPick,
  children,
  disabledBecause,
  ...control
}: Props<Value>): ReactNode {
  const [isOwnOpen, setOwnOpen] = useState(false);
  const { isOpen = isOwnOpen, onToggle = setOwnOpen } = control;
  const current = choices.find(({ value }) => value === selected)?.label;
  const disabled = disabledBecause !== undefined;
  return (
    <Select<Choice<Value>>
      items={choices}
      itemsEqual={(one, other) => one.value === other.value}
      disabled={disabled}
      resetOnClose
      itemPredicate={(query, { label }) => fold(label).includes(fold(query.trim()))}
      noResults={<MenuItem disabled text="No match" roleStructure="listoption" />}
      inputProps={{ size: 'small', 'aria-label': `Filter: ${name}` }}
      menuProps={{ 'aria-label': name }}
      popoverTargetProps={{ 'aria-label': name, title: disabledBecause }}
      popoverProps={{ minimal: true, isOpen, onInteraction: onToggle, transitionDuration: 0 }}
      itemRenderer={({ value, label }, { handleClick, modifiers, ref, id }) => (
        <MenuItem
          key={String(value)}
          id={id}
          ref={ref}
          roleStructure="listoption"
          text={label}
          active={modifiers.active}
          selected={value === selected}
          onClick={handleClick}
        />
      )}
      onItemSelect={({ value }) => {
        onToggle(false);
        onPick(value);
      }}
    >
      <Button variant="outlined" size="small" endIcon="caret-down" disabled={disabled}>
        {children ?? (
          <>
            <span className="muted">{name}:</span> {current}
          </>
        )}
      </Button>
    </Select>
  );
}

/** Choices from a table of names, after one that means no filter. */
export const choicesOrAll = <Value extends string>(
  values: readonly Value[],
  names: Record<Value, string>,
  label = 'All',
): Choice<Value | undefined>[] => [
  { value: undefined, label },
  ...values.map((value) => ({ value, label: names[value] })),
];
