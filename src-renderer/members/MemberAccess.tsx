import { Button, HTMLSelect, Switch } from '@blueprintjs/core';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { read, write } from '../../src-shared/contract/permissions.ts';
import { displayName } from '../../src-shared/members/member.ts';
import {
  type ByLevel,
  describeFailures,
  type Member,
  type MemberEdit,
} from '../../src-shared/members/membership.ts';
import { RoleName, ROLES } from '../../src-shared/members/roles.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { ActionButton } from '../forms/ActionButton.tsx';
import { roleChoices } from '../forms/choices.ts';
import { Confirm } from '../forms/Confirm.tsx';
import { useOrganisation, useSession, useWhyNot } from '../session/current.ts';
import { toast, toastError } from '../shell/toasts.ts';
import { MemberSignInActions } from '../sign-in/MemberSignInActions.tsx';

const FAILED = 'Failed to update the member';

/** Shows a change that held at one level only. */
function reportLevels(result: ByLevel): void {
  const failures = describeFailures(result);
  if (failures) toast('warning', failures, { timeout: 10_000 });
}

export function MemberAccess({
  member,
  onRemoved,
}: {
  member: Member;
  onRemoved: () => void;
}): ReactNode {
  const { org_id, organization, role: ownRole } = useOrganisation();
  const { user } = useSession();
  const isProviderAdmin = user.provider_roles.includes('admin');
  const whyNot = useWhyNot(write('members'));
  const seesActivity = !useWhyNot(read('activity'));
  const disabled = whyNot !== undefined;
  // One click would take away the right that undoing it needs.
  const isSelf = member.id === user.id && !isProviderAdmin;
  const notOwn = whyNot ?? (isSelf ? 'Only another admin can change this for you.' : undefined);
  const [ownNextRole, askAboutRole] = useState<RoleName>();
  const params = { org_id, uid: member.id };
  const paging = { limit: LIMITS.pageRows };
  const hasSubgroups = { enabled: organization.status === 'other' };
  const subgroups =
    useCall('listSubOrganisations', { params: { id: org_id }, query: paging }, hasSubgroups).data
      ?.items ?? [];
  const seats =
    useCall('listSubgroupSeats', { params, query: paging }, hasSubgroups).data?.items ?? [];
  const editOne = useWrite('editMember');
  const editSeveral = useWrite('editMemberships');
  const add = useWrite('addToOrganisations');
  const transfer = useWrite('transferOwnership');
  const onError = (error: Error): void => toastError(FAILED, error);
  const byLevel = { onSuccess: reportLevels, onError };
  const everywhere = [org_id, ...seats.map((seat) => seat.org_id)];
  const edit = (body: MemberEdit): void => editOne.mutate({ params, body }, { onError });
  const editEverywhere = (change: MemberEdit): void =>
    editSeveral.mutate(
      { params, body: { org_list: everywhere.map((id) => ({ org_id: id, ...change })) } },
      byLevel,
    );

  function setSubgroupRole(id: string, role_id: RoleName | undefined): void {
    if (role_id && !everywhere.includes(id)) {
      return add.mutate({ params, body: { org_list: [{ org_id: id, role_id }] } }, byLevel);
    }
    editSeveral.mutate(
      { params, body: { org_list: [{ org_id: id, role_id, remove: !role_id }] } },
      byLevel,
    );
  }

  async function remove(): Promise<void> {
    const org_list = everywhere.map((id) => ({ org_id: id, remove: true }));
    const failures = describeFailures(
      await editSeveral.mutateAsync({ params, body: { org_list } }),
    );
    if (failures) throw new Error(failures);
    onRemoved();
  }

  const name = displayName(member);
  const isOwner = member.role.name === 'owner';
  const makesOwners = organization.is_parent && (ownRole.name === 'owner' || isProviderAdmin);
  return (
    <div className="stack" title={whyNot}>
      <table className="plain-table">
        <caption className="label">Roles</caption>
        <tbody>
          <tr>
            <th scope="row">{organization.name}</th>
            <td className="control">
              <HTMLSelect
                fill
                aria-label={`Role in ${organization.name}`}
                disabled={disabled}
                options={roleChoices(makesOwners || isOwner)}
                value={member.role.name}
                onChange={({ currentTarget }) => {
                  const role_id = RoleName.parse(currentTarget.value);
                  if (isSelf) askAboutRole(role_id);
                  else edit({ role_id });
                }}
              />
            </td>
          </tr>
          {subgroups.map(({ id, name: subgroup }) => (
            <tr key={id}>
              <th scope="row" className="nested">
                {subgroup}
              </th>
              <td className="control">
                <HTMLSelect
                  fill
                  aria-label={`Role in ${subgroup}`}
                  disabled={disabled || !member.active}
                  title={member.active ? undefined : 'Enable the member first.'}
                  options={[{ value: '', label: 'Not a member' }, ...roleChoices(false)]}
                  value={seats.find((seat) => seat.org_id === id)?.role.name ?? ''}
                  onChange={({ currentTarget }) =>
                    setSubgroupRole(id, RoleName.safeParse(currentTarget.value).data)
                  }
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {ownNextRole && (
        <Confirm
          action="Change role"
          onClose={() => askAboutRole(undefined)}
          onConfirm={() => editOne.mutateAsync({ params, body: { role_id: ownNextRole } })}
        >
          Change your own role to {ROLES[ownNextRole].label}? Only someone else can change it back.
        </Confirm>
      )}
      <div title={notOwn}>
        <Switch
          label="Enabled"
          disabled={notOwn !== undefined}
          checked={member.active}
          onChange={() => editEverywhere({ active: !member.active })}
        />
        <Switch
          label="Read-only, whatever the role"
          disabled={notOwn !== undefined}
          checked={!member.allow_writes}
          onChange={() => editEverywhere({ allow_writes: !member.allow_writes })}
        />
        {seesActivity && <Link to={`/settings/activity?user=${member.id}`}>See what they did</Link>}
      </div>
      {member.id !== user.id && <MemberSignInActions userId={member.id} email={member.email} />}
      <div className="row wrap">
        {member.locked && (
          <Button
            size="small"
            icon="unlock"
            text="Unblock"
            disabled={disabled}
            onClick={() => edit({ locked: false })}
          />
        )}
        {makesOwners && !isOwner && (
          <ActionButton icon="crown" text="Transfer ownership…" disabledBecause={whyNot}>
            {(onClose) => (
              <Confirm
                action="Transfer"
                onClose={onClose}
                onConfirm={() => transfer.mutateAsync({ params, body: { uid: member.id } })}
              >
                Make {name} the owner of {organization.name}?{' '}
                {ownRole.name === 'owner' ? 'You become' : 'Its owner becomes'} an admin.
              </Confirm>
            )}
          </ActionButton>
        )}
        <ActionButton
          intent="danger"
          variant="outlined"
          icon="remove"
          text="Remove…"
          disabledBecause={whyNot}
        >
          {(onClose) => (
            <Confirm action="Remove" onClose={onClose} onConfirm={remove}>
              Remove {name} from {organization.name}
              {seats.length > 0 && ' and its subgroups'}? They are signed out at once, and their
              open incidents become unassigned.
            </Confirm>
          )}
        </ActionButton>
      </div>
    </div>
  );
}
