import { Button, Dialog, DialogBody } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { Confirm } from '../forms/Confirm.tsx';
import { Copyable } from '../forms/Copyable.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { NotLoaded } from '../shell/States.tsx';
import { toast, toastError } from '../shell/toasts.ts';

interface Props {
  userId: string;
  email: string;
}

/** What an admin can do for a member who cannot sign in. Others see nothing. */
export function MemberSignInActions(props: Props): ReactNode {
  return useWhyNot(write('members')) ? null : <Actions key={props.userId} {...props} />;
}

function Actions({ userId, email }: Props): ReactNode {
  const params = { org_id: useOrganisation().org_id, uid: userId };
  const query = useCall('getMemberSecurity', { params });
  const link = useWrite('copyResetLink');
  const reset = useWrite('resetSecondFactor');
  const [isAsking, setAsking] = useState(false);
  if (!query.data) return <NotLoaded query={query} what="their sign-in" lines={1} />;
  const { refused, second_factor } = query.data;
  if (refused) return <p className="muted">{refused}</p>;

  return (
    <div className="row wrap">
      <Button
        icon="link"
        text="Password reset link"
        loading={link.isPending}
        onClick={() =>
          link.mutate({ params }, { onError: (error) => toastError('No link was made', error) })
        }
      />
      <Button
        icon="mobile-phone"
        text="Reset 2FA"
        disabled={!second_factor}
        title={second_factor ? undefined : 'Their two-factor authentication is off.'}
        onClick={() => setAsking(true)}
      />
      {link.data && (
        <Dialog isOpen title="Password reset link" onClose={link.reset}>
          <DialogBody>
            <p>
              Give this to {email} alone. It works once, for an hour, and does not skip their second
              factor.
            </p>
            <Copyable value={link.data.link} what="the link" />
          </DialogBody>
        </Dialog>
      )}
      {isAsking && (
        <Confirm
          action="Reset 2FA"
          onConfirm={() =>
            reset.mutateAsync({ params }).then(() => toast('success', 'Their 2FA is off'))
          }
          onClose={() => setAsking(false)}
        >
          Turn off two-factor authentication for {email}? Their sessions end, and their password
          alone signs them in until they set it up again.
        </Confirm>
      )}
    </div>
  );
}
