import { AnchorButton, InputGroup, MenuItem } from '@blueprintjs/core';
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
  /** Makes a last choice of what was typed, unless it gives none. */
  create?: (typed: string) => Choice<Value> | undefined;
  /** Given what was typed, when it is the caller that narrows the choices. */
  onSearch?: (typed: string) => void;
}

/** A button that opens a list to type into: a few letters and Enter make the choice. */
export function Picker<Value>({
  name,
  choices,
  selected,
  onPick,
  children,
  disabledBecause,
  create,
  onSearch,
  ...control
}: Props<Value>): ReactNode {
  const [isOwnOpen, setOwnOpen] = useState(false);
  const { isOpen = isOwnOpen, onToggle = setOwnOpen } = control;
  const current = choices.find(({ value }) => value === selected)?.label;
  return (
    <span className="picker">
      <AnchorButton
        variant="outlined"
        size="small"
        endIcon="caret-down"
        aria-haspopup="listbox"
        aria-expanded={isOpen}
        disabled={disabledBecause !== undefined}
        title={disabledBecause}
        // The list closes when it loses the focus, and this click would then open it again.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => onToggle(!isOpen)}
      >
        <span className={children ? 'visually-hidden' : 'muted'}>{name}:</span>{' '}
        {children ?? current}
      </AnchorButton>
      {isOpen && (
        <ChoiceList
          name={name}
          choices={choices}
          selected={selected}
          create={create}
          onSearch={onSearch}
          onClose={() => onToggle(false)}
          onPick={(value) => {
            onToggle(false);
            if (value !== selected) onPick(value);
          }}
        />
      )}
    </span>
  );
}

type ListProps<Value> = Pick<
  Props<Value>,
  'name' | 'choices' | 'selected' | 'onPick' | 'create' | 'onSearch'
> & {
  onClose: () => void;
};

/**
 * It has the focus from the moment that it is asked for. Blueprint's popover opens a moment
 * later, by when a fast typist's next letter would have been taken for a command.
 */
function ChoiceList<Value>({
  name,
  choices,
  selected,
  onPick,
  create,
  onSearch,
  onClose,
}: ListProps<Value>): ReactNode {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const popup = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [field, before] = [input.current, document.activeElement];
    const list = popup.current;
    function place(): void {
      if (list) placeUnderParent(list);
    }
    // Its choices may arrive after it has opened.
    const observer = new ResizeObserver(place);
    if (list) observer.observe(list);
    place();
    field?.focus({ preventScroll: true });
    return () => {
      observer.disconnect();
      if (document.activeElement === field && before instanceof HTMLElement) before.focus();
    };
  }, []);
  return (
    <QueryList<Choice<Value>>
      listId={id}
      items={choices}
      initialActiveItem={choices.find(({ value }) => value === selected)}
      itemsEqual={(one, other) => one.value === other.value}
      itemListPredicate={(query, all) => {
        const typed = query.trim();
        const found = onSearch ? all : all.filter(({ label }) => fold(label).includes(fold(typed)));
        const made = typed ? create?.(typed) : undefined;
        return made ? [...found, made] : found;
      }}
      onQueryChange={onSearch && ((query) => onSearch(query))}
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
        <div
          ref={popup}
          className="picker-list"
          onMouseDown={(event) => event.target === input.current || event.preventDefault()}
        >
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
            onBlur={onClose}
            onKeyDown={(event) => {
              if (event.key === 'Escape') {
                event.stopPropagation();
                return onClose();
              }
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

/** Keeps it inside the window, above its parent where there is no room below. */
function placeUnderParent(element: HTMLElement): void {
  const anchor = element.parentElement?.getBoundingClientRect();
  if (!anchor) return;
  const { offsetWidth, offsetHeight } = element;
  const fitsBelow = anchor.bottom + offsetHeight <= innerHeight;
  element.style.left = `${Math.max(0, Math.min(anchor.left, innerWidth - offsetWidth))}px`;
  element.style.top = `${fitsBelow ? anchor.bottom : Math.max(0, anchor.top - offsetHeight)}px`;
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
