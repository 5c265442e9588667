import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { SortOrder } from '../../src-shared/contract/lists.ts';
import { providerAdmin } from '../../src-shared/contract/permissions.ts';
import { OrganisationSort } from '../../src-shared/organisations/calls.ts';
import {
  ACCOUNT_TYPE_NAMES,
  ORGANISATION_KINDS,
} from '../../src-shared/organisations/organisation.ts';
import { type Customer, CustomerFilter, FilterId, Terms } from '../../src-shared/provider/calls.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { Picker } from '../forms/Picker.tsx';
import type { GridColumn } from '../grid/column.ts';
import { askedIn, ListParams, useListView } from '../grid/list-view.ts';
import { RecordList } from '../grid/RecordList.tsx';
import { SearchBox } from '../grid/SearchBox.tsx';
import { timeColumn } from '../grid/time-column.tsx';
import { ASSETS, CREATED, NAME, STATE, USERS } from '../organisations/columns.tsx';
import { ProfileFields } from '../organisations/ProfileFields.tsx';
import { useWhyNot } from '../session/current.ts';
import { NoMatch } from '../shell/States.tsx';
import { timeZone } from '../shell/Time.tsx';
import { CustomerPane } from './CustomerPane.tsx';
import { KindFields } from './TermsForms.tsx';

const Value = z.string().optional();

const Params = ListParams.extend({
  sort: OrganisationSort.catch('name'),
  order: SortOrder.catch('asc'),
  account_type: Value,
  created_by: Value,
  active: Value,
  status: Value,
  passive_scans: Value,
  region: Value,
  updated_by: Value,
} satisfies Record<FilterId | 'sort' | 'order', z.ZodType>);

const NO_FILTER = { q: '', ...Object.fromEntries(FilterId.options.map((id) => [id, undefined])) };

const COLUMNS: GridColumn<Customer>[] = [
  NAME,
  STATE,
  {
    key: 'kind',
    name: 'Kind',
    width: 80,
    text: (it) => (it.is_provider ? 'Provider' : ORGANISATION_KINDS[it.status]),
  },
  {
    key: 'above',
    name: 'Under',
    width: 140,
    givesWay: 6,
    text: (it) => it.parent_name ?? it.mssp_name,
  },
  {
    key: 'account',
    name: 'Account',
    width: 80,
    givesWay: 2,
    text: (it) => ACCOUNT_TYPE_NAMES[it.account_type],
  },
  {
    key: 'expiry_date',
    name: 'Last day',
    width: 92,
    givesWay: 7,
    firstOrder: 'asc',
    text: (it) => it.expiry_date,
  },
  { key: 'region', name: 'Region', width: 90, givesWay: 3, text: (it) => it.region_name },
  USERS,
  ASSETS,
  { ...CREATED, hiddenAtFirst: true },
  {
    key: 'created_by',
    name: 'Created by',
    width: 140,
    hiddenAtFirst: true,
    text: (it) => it.created_by_name,
  },
  timeColumn('updated_at', 'Updated', { width: 84, hiddenAtFirst: true, firstOrder: 'desc' }),
  {
    key: 'updated_by',
    name: 'Updated by',
    width: 140,
    hiddenAtFirst: true,
    text: (it) => it.updated_by_name,
  },
];

export function CustomersPage(): ReactNode {
  const view = useListView(Params);
  const whyNot = useWhyNot(providerAdmin);
  const filters = useCall('listCustomerFilters', { query: {} }).data?.items ?? [];
  const filter = CustomerFilter.safeParse(view.params).data;
  const query = useCall(
    'listCustomers',
    { query: { ...filter, ...askedIn(view.params) } },
    { keepPrevious: true },
  );
  const toolbar = (
    <>
      <SearchBox view={view} placeholder="Search names and contacts" />
      <ActionButton
        className="toolbar-end"
        intent="primary"
        icon="plus"
        text="New organisation"
        disabledBecause={whyNot}
      >
        {(onClose) => (
          <NewCustomer onClose={onClose} onMade={(open) => view.set({ ...NO_FILTER, open })} />
        )}
      </ActionButton>
      <div className="row wrap toolbar-line">
        {filters.map(({ id, name }) => (
          <FilterPicker
            key={id}
            {...{ id, name }}
            selected={view.params[id]}
            onPick={(value) => view.set({ [id]: value })}
          />
        ))}
      </div>
    </>
  );
  return (
    <RecordList
      noun="organisation"
      columns={COLUMNS}
      {...{ query, view, toolbar }}
      empty={<NoMatch what="organisations" onClear={() => view.set(NO_FILTER)} />}
      pane={(id, onClose) => <CustomerPane key={id} {...{ id, onClose }} />}
    />
  );
}

interface FilterProps {
  id: FilterId;
  name: string;
  selected: string | undefined;
  onPick: (value: string | undefined) => void;
}

function FilterPicker({ id, ...picker }: FilterProps): ReactNode {
  const values =
    useCall('listFilterValues', { query: { id, limit: LIMITS.pageRows } }).data?.items ?? [];
  if (values.length === 0) return null;
  return (
    <Picker<string | undefined>
      {...picker}
      choices={[{ value: undefined, label: 'All' }, ...values]}
    />
  );
}

const Founding = Terms.pick({
  name: true,
  contact_email: true,
  time_zone: true,
  status: true,
  account_type: true,
  mssp_org_id: true,
});

function NewCustomer({
  onMade,
  onClose,
}: {
  onMade: (id: string) => void;
  onClose: () => void;
}): ReactNode {
  const { mutateAsync } = useWrite('createCustomer');
  const form = useForm<z.input<typeof Founding>, unknown, z.output<typeof Founding>>({
    resolver: zodResolver(Founding),
    defaultValues: {
      name: '',
      contact_email: '',
      time_zone: timeZone(),
      status: 'other',
      account_type: 'customer',
      mssp_org_id: '',
    },
  });
  async function create(body: z.output<typeof Founding>): Promise<void> {
    onMade((await mutateAsync({ body })).id);
    onClose();
  }
  return (
    <FormDialog title="New organisation" action="Create" {...{ form, onClose }} onSubmit={create}>
      <ProfileFields isNew zone={timeZone()} />
      <KindFields />
      <p className="muted">It starts with every module, no quota and no last day.</p>
    </FormDialog>
  );
}
