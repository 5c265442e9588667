import { Button, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { hasCode } from '../../src-shared/contract/problem.ts';
import type { SsoErrand } from '../../src-shared/sign-in/channels.ts';
import { useHost } from '../host/state.ts';
import { tellHost, toast } from '../shell/toasts.ts';
import { travel } from './sso-trip.ts';

/** Shows on the desktop while the system's browser is at the identity provider. */
export function AwayDialog({ isAway }: { isAway: boolean }): ReactNode {
  const isDesktop = useHost('host') === 'desktop';
  const cancel = (): void => tellHost('cancelSso', null);
  return (
    <Dialog
      isOpen={isAway && isDesktop}
      title="Continue in your browser"
      canOutsideClickClose={false}
      onClose={cancel}
    >
      <DialogBody>
        Sign in at your identity provider there. Picket goes on by itself afterwards.
      </DialogBody>
      <DialogFooter actions={<Button text="Cancel" onClick={cancel} />} />
    </Dialog>
  );
}

interface Props {
  text: string;
  errand: SsoErrand;
  disabledBecause?: string | undefined;
}

export function TripButton({ text, errand, disabledBecause }: Props): ReactNode {
  const { mutate, isPending } = useMutation({
    mutationFn: () => travel(errand),
    onError: (error) =>
      hasCode(error, 'cancelled') || toast('error', error.message, { timeout: 15_000 }),
  });
  return (
    <>
      <Button
        text={text}
        loading={isPending}
        disabled={disabledBecause !== undefined}
        title={disabledBecause}
        onClick={() => mutate()}
      />
      <AwayDialog isAway={isPending} />
    </>
  );
}
