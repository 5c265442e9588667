import { displayName } from '../../src-shared/members/member.ts';
import type { Account, Member } from '../../src-shared/members/membership.ts';
import { ROLES } from '../../src-shared/members/roles.ts';
import { Mark, type Tone } from '../forms/Mark.tsx';
import type { GridColumn } from '../grid/column.ts';
import { Avatar } from '../pictures/Avatar.tsx';
import { Time } from '../shell/Time.tsx';

export function stateOf({ active, locked, allow_writes }: Member): { tone: Tone; text: string } {
  if (!active) return { tone: 'neutral', text: 'Disabled' };
  if (locked) return { tone: 'bad', text: 'Blocked' };
  return allow_writes ? { tone: 'good', text: 'Active' } : { tone: 'warning', text: 'Read-only' };
}

export const NAME: GridColumn<Account> = {
  key: 'name',
  name: 'Name',
  width: 180,
  grows: true,
  firstOrder: 'asc',
  text: displayName,
  render: (it) => (
    <>
      <Avatar url={it.logo_url} name={displayName(it)} /> {displayName(it)}
    </>
  ),
};

export const EMAIL: GridColumn<Account> = {
  key: 'email',
  name: 'E-mail',
  width: 230,
  givesWay: 3,
  firstOrder: 'asc',
  text: (it) => it.email,
};

export const LAST_SIGN_IN: GridColumn<Account> = {
  key: 'last_signed_in_at',
  name: 'Last sign-in',
  width: 100,
  givesWay: 2,
  firstOrder: 'desc',
  text: (it) => it.last_signed_in_at,
  render: (it) =>
    it.last_signed_in_at ? (
      <Time at={it.last_signed_in_at} />
    ) : (
      <span className="muted">Never</span>
    ),
};

export const MEMBER_COLUMNS: GridColumn<Member>[] = [
  NAME,
  EMAIL,
  {
    key: 'role',
    name: 'Role',
    width: 84,
    firstOrder: 'asc',
    text: (it) => ROLES[it.role.name].label,
  },
  {
    key: 'state',
    name: 'State',
    width: 96,
    text: (it) => stateOf(it).text,
    render: (it) => <Mark {...stateOf(it)} />,
  },
  { key: 'job_title', name: 'Job title', width: 150, givesWay: 1, text: (it) => it.job_title },
  {
    key: 'department',
    name: 'Department',
    width: 150,
    hiddenAtFirst: true,
    text: (it) => it.department,
  },
  LAST_SIGN_IN,
  {
    key: 'created_at',
    name: 'Joined',
    width: 84,
    hiddenAtFirst: true,
    firstOrder: 'desc',
    text: (it) => it.joined_at,
    render: (it) => <Time at={it.joined_at} />,
  },
];
