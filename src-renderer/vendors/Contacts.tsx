import { AnchorButton, Callout } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { INVITATION_DAYS } from '../../src-shared/invitations/calls.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import {
  type Contact,
  ContactFields,
  INVITATION_STATES,
  type InvitationState,
  type Scorecard,
} from '../../src-shared/vendors/vendor.ts';
import { apiFor, useWrite } from '../data/calls.ts';
import { Hostile } from '../events/Hostile.tsx';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Confirm } from '../forms/Confirm.tsx';
import { Copyable } from '../forms/Copyable.tsx';
import { failWith, TRY_AGAIN } from '../data/failures.ts';
import { Field } from '../forms/Form.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { Mark, type Tone } from '../forms/Mark.tsx';
import { useOrganisation } from '../session/current.ts';
import { Time } from '../shell/Time.tsx';

const TONES: Record<InvitationState, Tone> = {
  'not-initialised': 'neutral',
  unverified: 'warning',
  rejected: 'bad',
  verified: 'good',
};

/** A mail server's failure comes in these words already. */
function failToInvite(error: unknown): never {
  if (hasCode(error, 'mail_failed')) throw error;
  return failWith('Failed to send invitation', TRY_AGAIN)(error);
}

export function Contacts({
  card,
  whyNot,
}: {
  card: Scorecard;
  whyNot: string | undefined;
}): ReactNode {
  const { id, contacts, domains } = card;
  const { org_id } = useOrganisation();
  const { mutateAsync: add } = useWrite('addVendorContact');
  const { mutateAsync: edit } = useWrite('editVendorContact');
  const { mutateAsync: remove } = useWrite('removeVendorContact');
  const of = (contact: Contact): { id: string; contact_id: string } => ({
    id,
    contact_id: contact.id,
  });
  const invite = useMutation({
    mutationFn: (to: Contact) =>
      apiFor(org_id)('inviteVendorContact', { params: of(to) }).catch(failToInvite),
  });
  const invited = contacts.find(
    (it) => it.id === invite.variables?.id && it.state === 'unverified',
  );
  async function addAndInvite(body: ContactFields): Promise<void> {
    const added = (await add({ params: { id }, body }).catch(failToInvite)).contacts.find(
      (it) => it.email === body.email,
    );
    if (added) invite.mutate(added);
  }
  const look = { variant: 'minimal', disabledBecause: whyNot } as const;
  return (
    <div className="stack">
      <div className="row spread wrap">
        <span className="muted">In its portal, a contact sees this vendor's findings alone.</span>
        <ActionButton
          variant="outlined"
          icon="envelope"
          text="Invite Vendor…"
          disabledBecause={whyNot}
        >
          {(onClose) => <ContactDialog onSave={addAndInvite} onClose={onClose} />}
        </ActionButton>
      </div>
      {invite.error && (
        <Callout intent="danger" compact role="alert">
          {invite.error.message}
        </Callout>
      )}
      {invite.data && invited && (
        <Callout compact role="status">
          <p>
            {invite.data.link
              ? `No mail server is set up. Pass this link to ${invited.email}. It lasts ${INVITATION_DAYS} days.`
              : `The invitation was sent to ${invited.email}.`}
          </p>
          {invite.data.link && <Copyable value={invite.data.link} what="the link" />}
        </Callout>
      )}
      <div role="list" aria-label="Contacts">
        {contacts.map((it) => (
          <div key={it.id} role="listitem" className="contact">
            <div>
              {it.email}
              <div className="muted">
                {[it.name, it.designation].filter(Boolean).join(', ')}
                {it.reason && <div>Reason: {displayEvidence(it.reason)}</div>}
                {it.expires_at && (
                  <div>
                    Link expiry: <Time at={it.expires_at} />
                  </div>
                )}
              </div>
            </div>
            <div className="row">
              <span className="grow" title={INVITATION_STATES[it.state].meaning}>
                <Mark tone={TONES[it.state]} text={INVITATION_STATES[it.state].name} />
              </span>
              {it.state !== 'verified' && (
                <AnchorButton
                  variant="minimal"
                  size="small"
                  text={it.state === 'not-initialised' ? 'Invite' : 'Invite again'}
                  disabled={whyNot !== undefined || invite.isPending}
                  title={whyNot}
                  onClick={() => invite.mutate(it)}
                />
              )}
              <ActionButton {...look} icon="edit" aria-label={`Edit ${it.email}`}>
                {(onClose) => (
                  <ContactDialog
                    contact={it}
                    onSave={(body) =>
                      edit({ params: of(it), body }).catch(
                        failWith(
                          `Failed to update ${body.email === it.email ? 'the contact' : 'email'}`,
                          TRY_AGAIN,
                        ),
                      )
                    }
                    onClose={onClose}
                  />
                )}
              </ActionButton>
              <ActionButton {...look} icon="trash" aria-label={`Remove ${it.email}`}>
                {(onClose) => (
                  <Confirm
                    action="Remove"
                    onConfirm={() => remove({ params: of(it) })}
                    onClose={onClose}
                  >
                    Remove {it.email}? They lose the portal. Their answers stay.
                  </Confirm>
                )}
              </ActionButton>
            </div>
          </div>
        ))}
      </div>
      <div>
        <h2 className="label">Consent to active checks</h2>
        {domains.map(({ domain, consent }) => (
          <div key={domain}>
            <Hostile text={domain} />{' '}
            {consent ? (
              <>
                Given by {consent.by}, <Time at={consent.at} />
              </>
            ) : (
              <span className="muted">Passive only, until a contact consents in the portal</span>
            )}
          </div>
        ))}
      </div>
    </div>
  );
}

function ContactDialog(props: {
  contact?: Contact;
  onSave: (fields: ContactFields) => Promise<unknown>;
  onClose: () => void;
}): ReactNode {
  const { contact, onSave, onClose } = props;
  const form = useForm({
    resolver: zodResolver(ContactFields),
    defaultValues: { email: contact?.email ?? '', designation: contact?.designation ?? '' },
  });
  return (
    <FormDialog
      title={contact ? 'Edit contact' : 'Invite Vendor'}
      action={contact ? 'Save' : 'Invite'}
      form={form}
      onClose={onClose}
      onSubmit={(fields) => onSave(fields).then(onClose)}
    >
      {contact?.state !== 'verified' && (
        <Field
          name="email"
          label="E-mail"
          type="email"
          autoFocus
          help={contact && 'A new address needs a new invitation.'}
        />
      )}
      <Field name="designation" label="Designation" placeholder="Head of security" />
    </FormDialog>
  );
}
