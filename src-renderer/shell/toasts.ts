import {
  type IconName,
  type Intent,
  OverlayToaster,
  type Toaster,
  type ToastProps,
} from '@blueprintjs/core';
import { messageOf } from '../../src-shared/contract/errors.ts';
import type { Channel, ChannelInput } from '../../src-shared/host/bridge.ts';
import { revealInvisible } from '../../src-shared/text/evidence.ts';
import { describeFailure } from '../data/failures.ts';
import { ask } from '../host/bridge.ts';
import { watchHost } from '../host/state.ts';

type Status = 'success' | 'error' | 'warning' | 'info';

const LOOKS: Record<Status, { intent: Intent; icon: IconName }> = {
  success: { intent: 'success', icon: 'tick' },
  error: { intent: 'danger', icon: 'error' },
  warning: { intent: 'warning', icon: 'warning-sign' },
  info: { intent: 'primary', icon: 'info-sign' },
};

let toaster: Promise<Toaster> | undefined;

async function createToaster(): Promise<Toaster> {
  const made = await OverlayToaster.create({ position: 'top-right', maxToasts: 5 });
  // What one user was told must not lie over the login page for the next.
  watchHost(
    ({ session }) => session.phase === 'signed-out' && session.reason !== null,
    (hasLeft) => hasLeft && made.clear(),
  );
  return made;
}

export function toast(
  status: Status,
  message: string,
  options?: Pick<ToastProps, 'timeout' | 'action'>,
): void {
  const text = revealInvisible(message);
  void (toaster ??= createToaster()).then((it) => {
    // A repeat takes the place of the first, unless that offers something to do.
    for (const { key, action, message: shown } of it.getToasts())
      if (shown === text && !action) it.dismiss(key);
    return it.show({ message: text, timeout: 3000, ...LOOKS[status], ...options });
  });
}

/** An error names its cause, which takes longer to read than the default allows. */
export const toastError = (what: string, error: unknown, advice?: string): void =>
  toast('error', describeFailure(what, error, advice), { timeout: 10_000 });

/** Has the host do something whose only reply worth showing is a failure. */
export function tellHost<Name extends Channel>(channel: Name, input: ChannelInput<Name>): void {
  ask(channel, input).catch((error: unknown) =>
    toast('error', messageOf(error), { timeout: 10_000 }),
  );
}

export function copyText(text: string, what: string): void {
  ask('copyText', { text }).then(
    () => toast('success', `Copied ${what}`),
    (error: unknown) => toastError('Could not copy', error),
  );
}
