import { TextArea } from '@blueprintjs/core';
import { type KeyboardEvent, type ReactNode, type RefObject, useId, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Colleague } from '../../src-shared/comments/calls.ts';
import { fold } from '../../src-shared/text/fold.ts';

const MOST_OFFERED = 6;

interface Props {
  label: string;
  value: string;
  people: Colleague[];
  input: RefObject<HTMLTextAreaElement | null>;
  placeholder?: string;
  disabled?: boolean;
  readOnly: boolean;
  autoFocus?: boolean;
  onChange: (value: string) => void;
  onSubmit: () => void;
  onEscape: () => void;
  onFiles?: (files: File[]) => void;
}

/** A box for a comment's text, which offers names after an `@`. */
export function MentionInput(props: Props): ReactNode {
  const { label, value, people, input, onChange, onSubmit, onEscape, onFiles, ...rest } = props;
  const listId = useId();
  /** Null while no names are offered. */
  const [caret, setCaret] = useState<number | null>(null);
  const [chosen, choose] = useState(0);
  const before = caret === null ? '' : value.slice(0, caret);
  const typed = /(?<![\p{L}\p{N}])@(\p{L}[\p{L}\p{M} '’.-]{0,40})?$/u.exec(before);
  const offered = typed
    ? people
        .filter(({ name }) => ` ${fold(name)}`.includes(` ${fold(typed[1] ?? '')}`))
        .slice(0, MOST_OFFERED)
    : [];
  const active = offered[chosen];

  function complete({ name }: Colleague): void {
    const start = `${before.slice(0, typed?.index)}@${name} `;
    flushSync(() => {
      onChange(start + value.slice(before.length));
      setCaret(null);
    });
    input.current?.setSelectionRange(start.length, start.length);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, nativeEvent } = event;
    if (nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[key];
    if (key === 'Enter' && (ctrlKey || metaKey)) onSubmit();
    else if (key === 'Escape') (active ? () => setCaret(null) : onEscape)();
    else if (active && step !== undefined) choose((chosen + step) % offered.length);
    else if (active && (key === 'Enter' || key === 'Tab')) complete(active);
    else return /^(Arrow|Home|End)/.test(key) ? setCaret(null) : undefined;
    event.preventDefault();
  }

  return (
    <div className="mention-input">
      {active && (
        <ul id={listId} role="listbox" aria-label="People to mention">
          {offered.map((person) => (
            <li
              key={person.id}
              id={`${listId}-${person.id}`}
              role="option"
              aria-selected={person === active}
              onMouseDown={(event) => {
                event.preventDefault();
                complete(person);
              }}
            >
              {person.name}
            </li>
          ))}
        </ul>
      )}
      <TextArea
        {...rest}
        fill
        rows={value ? Math.min(Math.max(value.split('\n').length, 3), 10) : 1}
        inputRef={input}
        value={value}
        aria-label={label}
        aria-autocomplete="list"
        aria-controls={active && listId}
        aria-activedescendant={active && `${listId}-${active.id}`}
        onKeyDown={onKeyDown}
        onBlur={() => setCaret(null)}
        onClick={() => setCaret(null)}
        onPaste={(event) => {
          // A spreadsheet puts a picture beside the text of its cells.
          const { files, types } = event.clipboardData;
          if (
            !onFiles ||
            files.length === 0 ||
            (types.includes('text/html') && types.includes('text/plain'))
          )
            return;
          event.preventDefault();
          onFiles([...files]);
        }}
        onChange={({ target }) => {
          onChange(target.value);
          setCaret(target.selectionStart);
          choose(0);
        }}
      />
    </div>
  );
}
