import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { providerAdmin } from '../../src-shared/contract/permissions.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { Confirm } from '../forms/Confirm.tsx';
import { OrganisationPane } from '../organisations/OrganisationPane.tsx';
import { ProfileForm } from '../organisations/ProfileFields.tsx';
import { useWhyNot } from '../session/current.ts';
import { PaneTabs } from '../shell/PaneTabs.tsx';
import { NotLoaded } from '../shell/States.tsx';
import { Contracts } from './Contracts.tsx';
import { Partners } from './Partners.tsx';
import { AccountForm, LicenceForm, type SaveTerms } from './TermsForms.tsx';

export function CustomerPane({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const params = { org_id: id };
  const query = useCall('getCustomer', { params });
  const whyNot = useWhyNot(providerAdmin);
  const { mutateAsync } = useWrite('editCustomer');
  const customer = query.data;
  if (!customer) return <NotLoaded query={query} what="the organisation" />;

  const save: SaveTerms = (body) => mutateAsync({ params, body });
  const form = { customer, save, disabledBecause: whyNot };
  const { name, archived, is_parent, is_provider } = customer;
  const verb = archived ? 'Restore' : 'Archive';
  const archiving = (
    <ActionButton
      icon={archived ? 'unarchive' : 'archive'}
      text={`${verb}…`}
      disabledBecause={whyNot}
    >
      {(close) => (
        <Confirm action={verb} onClose={close} onConfirm={() => save({ archived: !archived })}>
          {verb} {name}?{' '}
          {archived
            ? 'Its members can enter it again.'
            : 'Its members are shut out at once. Its records are kept, and your staff can still read them.'}
        </Confirm>
      )}
    </ActionButton>
  );
  const actions = !is_provider && (
    <>
      {archiving}
      {!whyNot && <Link to={`/settings/data?org=${id}`}>Export or delete…</Link>}
    </>
  );
  return (
    <OrganisationPane
      organisation={customer}
      cannotInvite={{ because: whyNot }}
      {...{ actions, onClose }}
    >
      <PaneTabs
        id="customer"
        tabs={[
          is_parent && { id: 'licence', title: 'Licence', panel: <LicenceForm {...form} /> },
          {
            id: 'account',
            title: 'Account',
            panel: is_parent ? (
              <AccountForm {...form} />
            ) : (
              <ProfileForm organisation={customer} {...form} />
            ),
          },
          is_parent && { id: 'contracts', title: 'Contracts', panel: <Contracts orgId={id} /> },
          { id: 'partners', title: 'Partners', panel: <Partners orgId={id} /> },
        ]}
      />
    </OrganisationPane>
  );
}
