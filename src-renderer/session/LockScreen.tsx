import '../sign-in/sign-in.css';
import type { ReactNode } from 'react';
import { Doorway } from '../workspace/Doorway.tsx';
import { later } from '../shell/later.tsx';

const UnlockForm = later((parts) => parts.UnlockForm);

// A native modal covers toasts and overlays, and makes all that is under it inert.
const cover = (dialog: HTMLDialogElement | null): void => {
  if (dialog && !dialog.open) dialog.showModal();
};

/** Lies over the window, which keeps what it had loaded and what was typed. */
export function LockScreen(): ReactNode {
  return (
    <dialog
      ref={cover}
      className="lock-screen"
      aria-label="Picket is locked"
      onClose={({ currentTarget }) => cover(currentTarget)}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === 'Escape') event.preventDefault();
      }}
    >
      <Doorway
        title="Picket is locked"
        subtitle="You were away, and the server cannot be reached. Your windows are as you left them."
      >
        <UnlockForm />
      </Doorway>
    </dialog>
  );
}
