import { AnchorButton } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import {
  ORGANISATION_KINDS,
  type OrganisationDetail,
} from '../../src-shared/organisations/organisation.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Mark } from '../forms/Mark.tsx';
import { InviteDialog } from '../invitations/InviteDialog.tsx';
import { Avatar } from '../pictures/Avatar.tsx';
import { useWhyNot } from '../session/current.ts';
import { PaneBar } from '../shell/PaneBar.tsx';
import { tellHost } from '../shell/toasts.ts';
import { stateOf } from './columns.tsx';

interface Props {
  organisation: OrganisationDetail;
  /** Why the user cannot invite to it, where that is not their right in this window. */
  cannotInvite?: { because: string | undefined };
  actions?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** Another organisation than the window's, open beside a list of them. */
export function OrganisationPane({
  organisation,
  cannotInvite,
  actions,
  onClose,
  children,
}: Props): ReactNode {
  const { id, name, logo_url, status, parent_name, mssp_name, users, is_parent } = organisation;
  const ownReason = useWhyNot(write('members'));
  const needsOwner = is_parent && users === 0;
  const place = parent_name ? ` of ${parent_name}` : mssp_name ? `, managed by ${mssp_name}` : '';
  return (
    <article className="pane" aria-label="Organisation">
      <header className="stack">
        <div>
          <PaneBar onClose={onClose}>
            <Mark {...stateOf(organisation)} />
          </PaneBar>
          <div className="row pane-title">
            <Avatar square url={logo_url} name={name} size={40} />
            <div className="grow">
              <h1>{name}</h1>
              <span className="muted">{ORGANISATION_KINDS[status] + place}</span>
            </div>
          </div>
        </div>
        <div className="row wrap">
          <AnchorButton
            size="small"
            icon="share"
            text="Open in a window"
            onClick={() => tellHost('openWindow', { route: `/overview?org=${id}` })}
          />
          <ActionButton
            icon="new-person"
            intent={needsOwner ? 'primary' : 'none'}
            text={needsOwner ? 'Invite its owner' : 'Invite'}
            disabledBecause={cannotInvite ? cannotInvite.because : ownReason}
          >
            {(close) => (
              <InviteDialog
                organisation={organisation}
                role={needsOwner ? 'owner' : 'org-user'}
                onClose={close}
              />
            )}
          </ActionButton>
          {actions}
        </div>
      </header>
      <section>{children}</section>
    </article>
  );
}
