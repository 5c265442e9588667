import { MemberFilter } from '../../src-shared/members/calls.ts';
import { displayName } from '../../src-shared/members/member.ts';
import type { Member } from '../../src-shared/members/membership.ts';
import { ROLES } from '../../src-shared/members/roles.ts';
import type { RequestFor } from '../../src-shared/reports/request.ts';
import { type Asker, inMemory, type Listing, listingOf, yesOrNo } from '../reports/listing.ts';
import { type SheetColumn, trendColumn } from '../reports/table.ts';
import { listMembers } from './lists.ts';

const COLUMNS: SheetColumn<Member>[] = [
  { header: 'Name', width: 28, print: 140, value: displayName },
  { header: 'E-mail', width: 36, print: 190, value: (it) => it.email },
  { header: 'Role', width: 12, print: 44, tally: 'top', value: (it) => ROLES[it.role.name].label },
  {
    header: 'Status',
    width: 12,
    print: 44,
    tally: 'top',
    value: (it) => (it.locked ? 'Locked' : it.active ? 'Active' : 'Inactive'),
  },
  {
    header: 'Can write',
    width: 10,
    print: 40,
    value: (it) => yesOrNo(it.allow_writes && it.role.name !== 'audit'),
  },
  { header: 'Department', width: 22, value: (it) => it.department },
  { header: 'Job title', width: 22, print: 100, value: (it) => it.job_title },
  trendColumn('Joined', (it) => it.joined_at),
  {
    header: 'Last signed in',
    width: 18,
    print: 66,
    isTime: true,
    value: (it) => it.last_signed_in_at,
  },
];

export async function memberListing(
  asker: Asker,
  request: RequestFor<'org-users'>,
): Promise<Listing> {
  const { search, active, user_role } = request;
  const filter = MemberFilter.parse(request.ids ? {} : { search, active, user_role });
  const members: Member[] = [];
  for (let page = 1, total = 1; members.length < total; page += 1) {
    const found = await listMembers(asker, [asker.orgId], { ...filter, page, limit: 500 });
    members.push(...found.items);
    total = found.items.length > 0 ? found.total : 0;
  }
  return listingOf(request, {
    title: 'Users',
    columns: COLUMNS,
    filter: [
      user_role && ROLES[user_role].label,
      active !== undefined && (active ? 'Active' : 'Inactive'),
      search && `Search: ${search}`,
    ],
    ...inMemory(members, (it) => it.id),
  });
}
