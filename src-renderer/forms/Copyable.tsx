import { Button, InputGroup } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { copyText } from '../shell/toasts.ts';

/** A value to take elsewhere, such as a link or a token. `what` names it: "the link". */
export function Copyable({ value, what }: { value: string; what: string }): ReactNode {
  return (
    <InputGroup
      readOnly
      inputClassName="mono"
      aria-label={what}
      value={value}
      onFocus={({ currentTarget }) => currentTarget.select()}
      rightElement={
        <Button
          variant="minimal"
          icon="duplicate"
          text="Copy"
          onClick={() => copyText(value, what)}
        />
      }
    />
  );
}
