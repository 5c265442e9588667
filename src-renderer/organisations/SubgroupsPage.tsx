import { NonIdealState } from '@blueprintjs/core';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { SortOrder } from '../../src-shared/contract/lists.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { OrganisationSort } from '../../src-shared/organisations/calls.ts';
import {
  type OrganisationDetail,
  OrganisationProfile,
} from '../../src-shared/organisations/organisation.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import type { GridColumn } from '../grid/column.ts';
import { askedIn, ListParams, useListView } from '../grid/list-view.ts';
import { RecordList } from '../grid/RecordList.tsx';
import { SearchBox } from '../grid/SearchBox.tsx';
import { useOpenRow } from '../grid/use-open-row.ts';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { NoMatch } from '../shell/States.tsx';
import { ASSETS, CREATED, NAME, STATE, USERS } from './columns.tsx';
import { ProfileFields } from './ProfileFields.tsx';
import { SubgroupPane } from './SubgroupPane.tsx';

const Params = ListParams.extend({
  sort: OrganisationSort.catch('name'),
  order: SortOrder.catch('asc'),
});

const COLUMNS: GridColumn<OrganisationDetail>[] = [
  NAME,
  STATE,
  { key: 'contact', name: 'Contact', width: 220, givesWay: 2, text: (it) => it.contact_email },
  USERS,
  ASSETS,
  CREATED,
];

const ABOUT = {
  subgroup:
    'A subgroup, such as a subsidiary or a brand, has its own members, assets and incidents. ' +
    'Your admins can enter it.',
  customer: 'Your members act in every customer, with the role that they have here.',
};

/** A primary organisation's subgroups, or an MSSP's customers. */
export function SubgroupsPage(): ReactNode {
  const { org_id, organization } = useOrganisation();
  const noun = organization.status === 'mssp' ? 'customer' : 'subgroup';
  const view = useListView(Params);
  const whyNot = useWhyNot(write('organisation'));
  const { q } = view.params;
  const query = useCall(
    'listSubgroups',
    { params: { org_id }, query: askedIn(view.params) },
    { keepPrevious: true },
  );
  const [subgroup, onSaved] = useOpenRow(query.data?.items, view.params.open);
  function onMade(made: OrganisationDetail): void {
    onSaved(made);
    view.set({ open: made.id, q: '' });
  }
  const create = (text: string): ReactNode => (
    <ActionButton intent="primary" icon="plus" text={text} disabledBecause={whyNot}>
      {(onClose) => <NewSubgroup {...{ noun, onMade, onClose }} />}
    </ActionButton>
  );
  return (
    <RecordList
      {...{ noun, query, view }}
      columns={COLUMNS}
      toolbar={
        <>
          <SearchBox view={view} placeholder={`Search ${noun}s`} />
          <span className="toolbar-end">{create(`New ${noun}`)}</span>
        </>
      }
      empty={
        q ? (
          <NoMatch what={`${noun}s`} onClear={() => view.set({ q: '' })} />
        ) : (
          <NonIdealState icon="diagram-tree" title={`No ${noun}s yet`} description={ABOUT[noun]}>
            {create(`Add the first ${noun}`)}
          </NonIdealState>
        )
      }
      pane={(id, onClose) =>
        subgroup && <SubgroupPane key={id} {...{ subgroup, onSaved, onClose }} />
      }
    />
  );
}

interface NewProps {
  noun: keyof typeof ABOUT;
  onMade: (made: OrganisationDetail) => void;
  onClose: () => void;
}

function NewSubgroup({ noun, onMade, onClose }: NewProps): ReactNode {
  const { org_id, organization } = useOrganisation();
  const { time_zone } = organization;
  const { mutateAsync } = useWrite('createSubgroup');
  const form = useForm({
    resolver: zodResolver(OrganisationProfile),
    defaultValues: { name: '', contact_email: '', time_zone },
  });
  async function create(body: OrganisationProfile): Promise<void> {
    onMade(await mutateAsync({ params: { org_id }, query: {}, body }));
    onClose();
  }
  return (
    <FormDialog title={`New ${noun}`} action="Create" {...{ form, onClose }} onSubmit={create}>
      <p className="muted">{ABOUT[noun]}</p>
      <ProfileFields isNew zone={time_zone} />
    </FormDialog>
  );
}
