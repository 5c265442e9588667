import { InputGroup } from '@blueprintjs/core';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useCommand } from '../commands/dispatch.ts';
import type { ListView } from './list-view.ts';

const TYPING_PAUSE = 200;

export function SearchBox({
  view,
  placeholder,
}: {
  view: ListView;
  placeholder: string;
}): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  /** Null when the route has caught up with the typing. */
  const [typed, setTyped] = useState<string | null>(null);
  if (typed === view.params.q) setTyped(null);
  useCommand('search', () => input.current?.select());

  const search = useEffectEvent((q: string) => view.set({ q }));
  useEffect(() => {
    const timer = typed === null ? undefined : setTimeout(() => search(typed), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <InputGroup
      className="search"
      size="small"
      leftIcon="search"
      inputRef={input}
      aria-label="Search"
      placeholder={placeholder}
      value={typed ?? view.params.q}
      onValueChange={setTyped}
      onKeyDown={(event) => {
        if (!['Enter', 'Escape', 'ArrowDown'].includes(event.key) || event.nativeEvent.isComposing)
          return;
        event.preventDefault();
        event.currentTarget.blur();
        if (typed !== null) view.set({ q: typed });
      }}
    />
  );
}
