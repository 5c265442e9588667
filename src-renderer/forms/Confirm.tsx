import { Callout } from '@blueprintjs/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Question } from '../shell/Question.tsx';

interface Props {
  /** What the button says: the verb of the question. */
  action: string;
  /** If it throws, the question stays and shows why. */
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before something that cannot be undone. */
export function Confirm({ action, onConfirm, onClose, children }: Props): ReactNode {
  const { mutate, isPending, error } = useMutation({ mutationFn: onConfirm, onSuccess: onClose });
  return (
    <Question
      intent="danger"
      loading={isPending}
      cancelButtonText="Cancel"
      confirmButtonText={action}
      onCancel={onClose}
      onConfirm={() => mutate()}
    >
      {error && (
        <Callout className="form-error" intent="danger" compact role="alert">
          {error.message}
        </Callout>
      )}
      {children}
    </Question>
  );
}
