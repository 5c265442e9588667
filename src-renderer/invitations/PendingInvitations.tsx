import { Button, Dialog, DialogBody } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import type { Invitation } from '../../src-shared/invitations/calls.ts';
import { ROLES } from '../../src-shared/members/roles.ts';
import { count } from '../../src-shared/text/count.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { Time } from '../shell/Time.tsx';
import { toastError } from '../shell/toasts.ts';
import { InviteDialog } from './InviteDialog.tsx';

/** The invitations that nobody has accepted, behind a button that is there while there are any. */
export function PendingInvitations(): ReactNode {
  const { org_id, organization } = useOrganisation();
  const whyNot = useWhyNot(write('members'));
  const [isOpen, setOpen] = useState(false);
  const [again, inviteAgain] = useState<Invitation>();
  const revoke = useWrite('revokeInvitation');
  const { data } = useCall('listInvitations', {
    params: { org_id },
    query: { limit: LIMITS.pageRows },
  });
  if (isOpen && data?.total === 0) setOpen(false);
  if (!data?.total) return null;

  const look = { size: 'small', variant: 'minimal', disabled: whyNot !== undefined } as const;
  const withdraw = (id: string): void =>
    revoke.mutate(
      { params: { org_id, id } },
      { onError: (error) => toastError('Failed to withdraw it', error) },
    );
  return (
    <>
      <Button
        size="small"
        icon="envelope"
        text={count(data.total, 'invitation')}
        onClick={() => setOpen(true)}
      />
      <Dialog
        className="wide-dialog"
        isOpen={isOpen && !again}
        title="Waiting to be accepted"
        onClose={() => setOpen(false)}
      >
        <DialogBody>
          <table className="plain-table">
            <thead>
              <tr>
                {['E-mail', 'Role', 'Invited by', 'Expires'].map((heading) => (
                  <th key={heading}>{heading}</th>
                ))}
                <td />
              </tr>
            </thead>
            <tbody>
              {data.items.map((it) => (
                <tr key={it.id}>
                  <th scope="row">{it.email}</th>
                  <td className="whole">{ROLES[it.role.name].label}</td>
                  <td>{it.invited_by_name}</td>
                  <td>
                    {it.expired ? (
                      <span className="danger">Expired</span>
                    ) : (
                      <Time at={it.expires_at} />
                    )}
                  </td>
                  <td className="actions" title={whyNot}>
                    <Button {...look} text="Invite again" onClick={() => inviteAgain(it)} />
                    <Button
                      {...look}
                      text="Withdraw"
                      intent="danger"
                      onClick={() => withdraw(it.id)}
                    />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </DialogBody>
      </Dialog>
      {again && (
        <InviteDialog
          organisation={organization}
          email={again.email}
          role={again.role.name}
          onClose={() => inviteAgain(undefined)}
        />
      )}
    </>
  );
}
