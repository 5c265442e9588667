import { zodResolver } from '@hookform/resolvers/zod';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { write } from '../../src-shared/contract/permissions.ts';
import { displayName } from '../../src-shared/members/member.ts';
import { RoleName } from '../../src-shared/members/roles.ts';
import type { OrganisationDetail } from '../../src-shared/organisations/organisation.ts';
import { count } from '../../src-shared/text/count.ts';
import { PermissionTable } from '../access/PermissionTable.tsx';
import { callQuery, useCall, useWrite } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { ChecksField } from '../forms/ChecksField.tsx';
import { roleChoices } from '../forms/choices.ts';
import { Confirm } from '../forms/Confirm.tsx';
import { SelectField } from '../forms/fields.tsx';
import { FormDialog } from '../forms/FormDialog.tsx';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { PaneTabs } from '../shell/PaneTabs.tsx';
import { toast } from '../shell/toasts.ts';
import { OrganisationPane } from './OrganisationPane.tsx';
import { ProfileForm } from './ProfileFields.tsx';

type Params = Record<'org_id' | 'suborg_id', string>;

export function SubgroupPane({
  subgroup,
  onSaved,
  onClose,
}: {
  subgroup: OrganisationDetail;
  onSaved: (subgroup: OrganisationDetail) => void;
  onClose: () => void;
}): ReactNode {
  const params = { org_id: useOrganisation().org_id, suborg_id: subgroup.id };
  const whyNot = useWhyNot(write('organisation'));
  const { mutateAsync: edit } = useWrite('editSubgroup');
  const { name, archived, is_parent: isCustomer } = subgroup;
  const details = (
    <ProfileForm
      organisation={subgroup}
      disabledBecause={whyNot}
      save={(body) => edit({ params, body }, { onSuccess: onSaved })}
    />
  );
  if (isCustomer)
    return (
      <OrganisationPane organisation={subgroup} onClose={onClose}>
        {details}
      </OrganisationPane>
    );

  const verb = archived ? 'Restore' : 'Archive';
  const actions = (
    <>
      <ActionButton icon="people" text="Add members" disabledBecause={whyNot}>
        {(close) => <AddMembers params={params} name={name} onClose={close} />}
      </ActionButton>
      <ActionButton
        icon={archived ? 'unarchive' : 'archive'}
        text={`${verb}…`}
        disabledBecause={whyNot}
      >
        {(close) => (
          <Confirm
            action={verb}
            onClose={close}
            onConfirm={() =>
              edit({ params, body: { archived: !archived } }, { onSuccess: onSaved })
            }
          >
            {verb} {name}?{' '}
            {archived
              ? 'Its members can enter it again.'
              : 'Its records are kept, and nobody can enter it until it is restored.'}
          </Confirm>
        )}
      </ActionButton>
    </>
  );
  return (
    <OrganisationPane organisation={subgroup} {...{ actions, onClose }}>
      <PaneTabs
        id="subgroup"
        tabs={[
          { id: 'details', title: 'Details', panel: details },
          { id: 'permissions', title: 'Permissions', panel: <Limits params={params} /> },
        ]}
      />
    </OrganisationPane>
  );
}

function Limits({ params }: { params: Params }): ReactNode {
  const query = useCall('getSubgroupPermissions', { params });
  const { mutateAsync } = useWrite('setSubgroupPermissions');
  return (
    <>
      <p className="muted">The most that anyone may do in this subgroup, its admins too.</p>
      <PermissionTable query={query} save={(body) => mutateAsync({ params, body })} />
    </>
  );
}

const Chosen = z.object({
  ids: z.array(z.string()).min(1, 'Choose at least one member'),
  role_id: RoleName,
});

function AddMembers({
  params,
  name,
  onClose,
}: {
  params: Params;
  name: string;
  onClose: () => void;
}): ReactNode {
  const { org_id, suborg_id } = params;
  const query = { limit: LIMITS.pageRows };
  const ours = useCall('listMembers', { params: { org_id }, query: { ...query, active: true } });
  const theirs = useQuery(
    callQuery(suborg_id, 'listMembers', { params: { org_id: suborg_id }, query }),
  );
  const choices = (ours.data?.items ?? [])
    .filter(({ id }) => theirs.data?.items.every((it) => it.id !== id))
    .map((member) => ({ value: member.id, label: displayName(member) }));
  const { mutateAsync } = useWrite('addUsersToSubgroup');
  const form = useForm({
    resolver: zodResolver(Chosen),
    defaultValues: { ids: [], role_id: 'org-user' as const },
  });

  async function add({ ids, role_id }: z.output<typeof Chosen>): Promise<void> {
    const { added, failed } = await mutateAsync({
      params,
      body: { user_list: ids.map((uid) => ({ uid, role_id })) },
    });
    const causes = [...new Set(failed.map(({ problem }) => problem.message))].join(' ');
    if (causes)
      throw new Error(`Added ${added.length} of ${count(ids.length, 'member')}. ${causes}`);
    toast('success', `Added ${count(added.length, 'member')} to ${name}`);
    onClose();
  }
  return (
    <FormDialog title={`Add members to ${name}`} action="Add" {...{ form, onClose }} onSubmit={add}>
      <ChecksField name="ids" label="Members" choices={choices} />
      {choices.length === 0 && (
        <p className="muted">
          {theirs.error?.message ?? (theirs.data && 'Every member is in it already.')}
        </p>
      )}
      <SelectField name="role_id" label="Role" choices={roleChoices(false)} />
    </FormDialog>
  );
}
