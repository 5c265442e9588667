import { AnchorButton, InputGroup, MenuItem, PopoverNext, PopupKind } from '@blueprintjs/core';
import { QueryList } from '@blueprintjs/select';
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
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
  const list = (
    <ChoiceList
      name={name}
      choices={choices}
      selected={selected}
      onPick={(value) => {
        onToggle(false);
        if (value !== selected) onPick(value);
      }}
    />
  );
  return (
    <PopoverNext
      content={isOpen ? list : <span />}
      isOpen={isOpen}
      onInteraction={onToggle}
      disabled={disabledBecause !== undefined}
      placement="bottom-start"
      popupKind={PopupKind.LISTBOX}
      usePortal={false}
      positioningStrategy="fixed"
      animation="minimal"
      arrow={false}
      transitionDuration={0}
      autoFocus={false}
      enforceFocus={false}
    >
      <AnchorButton
        variant="outlined"
        size="small"
        endIcon="caret-down"
        disabled={disabledBecause !== undefined}
        title={disabledBecause}
      >
        <span className={children ? 'visually-hidden' : 'muted'}>{name}:</span>{' '}
        {children ?? current}
      </AnchorButton>
    </PopoverNext>
  );
}

/** Takes the focus as it mounts, so that a fast typist's first letter is not taken for a command. */
function ChoiceList<Value>({
  name,
  choices,
  selected,
  onPick,
}: Pick<Props<Value>, 'name' | 'choices' | 'selected' | 'onPick'>): ReactNode {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus({ preventScroll: true }), []);
  return (
    <QueryList<Choice<Value>>
      listId={id}
      items={choices}
      initialActiveItem={choices.find(({ value }) => value === selected)}
      itemsEqual={(one, other) => one.value === other.value}
      itemPredicate={(query, { label }) => fold(label).includes(fold(query.trim()))}
      noResults={<MenuItem disabled text="No match" roleStructure="listoption" />}
      menuProps={{ id, 'aria-label': name }}
      onItemSelect={({ value }) => onPick(value)}
      itemRenderer={({ value, label }, { handleClick, modifiers, ref, id: itemId }) => (
        <MenuItem
          key={String(value)}
          id={itemId}
          ref={ref}
          roleStructure="listoption"
          text={label}
          active={modifiers.active}
          selected={value === selected}
          onClick={handleClick}
        />
      )}
      renderer={({
        query,
        handleQueryChange,
        handleKeyDown,
        itemList,
        activeItem,
        activeItemId,
        handleItemSelect,
      }) => (
        <div className="picker">
          <InputGroup
            size="small"
            leftIcon="search"
            role="combobox"
            aria-expanded
            aria-controls={id}
            aria-activedescendant={activeItemId}
            aria-label={`Filter: ${name}`}
            inputRef={input}
            value={query}
            onChange={handleQueryChange}
            onKeyDown={(event) => {
              // Blueprint would wait for the key to come up, by when the next may be down.
              if (event.key === 'Enter' && activeItem && 'value' in activeItem)
                handleItemSelect(activeItem);
              if (event.key === 'Enter') event.preventDefault();
              else handleKeyDown(event);
            }}
          />
          {itemList}
        </div>
      )}
    />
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
