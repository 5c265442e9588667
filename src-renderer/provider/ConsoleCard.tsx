import type { ReactNode } from 'react';
import { providerAdmin } from '../../src-shared/contract/permissions.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Confirm } from '../forms/Confirm.tsx';
import { useWhyNot } from '../session/current.ts';

interface Props {
  name: string;
  mark?: ReactNode;
  editor: (onClose: () => void) => ReactNode;
  removal: { action: string; question: string; run: () => Promise<unknown> };
  children: ReactNode;
}

/** One of a few records that a provider admin can edit or remove. */
export function ConsoleCard({ name, mark, editor, removal, children }: Props): ReactNode {
  const look = { variant: 'minimal', disabledBecause: useWhyNot(providerAdmin) } as const;
  return (
    <section className="card" aria-label={name}>
      <div className="row">
        <strong className="grow">{name}</strong>
        {mark}
        <ActionButton {...look} icon="edit" aria-label="Edit">
          {editor}
        </ActionButton>
        <ActionButton {...look} icon="trash" aria-label={removal.action}>
          {(onClose) => (
            <Confirm action={removal.action} onClose={onClose} onConfirm={removal.run}>
              {removal.question}
            </Confirm>
          )}
        </ActionButton>
      </div>
      {children}
    </section>
  );
}
