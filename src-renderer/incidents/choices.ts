import { useQuery } from '@tanstack/react-query';
import { LIMITS } from '../../src-shared/contract/limits.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import {
  PRIORITIES,
  priorityLabel,
  type Status,
  STATUSES,
} from '../../src-shared/incidents/lifecycle.ts';
import { displayName } from '../../src-shared/members/member.ts';
import { callQuery } from '../data/calls.ts';
import type { Choice } from '../forms/Picker.tsx';
import { useSession, useWhyNot } from '../session/current.ts';

export const PRIORITY_CHOICES = PRIORITIES.map((value) => ({ value, label: priorityLabel(value) }));

export const statusChoices = (statuses: Status[]): Choice<Status>[] =>
  statuses.map((value) => ({
    value,
    label: STATUSES[value].name + (value === 'closed' ? '…' : ''),
  }));

export type Assignee = Choice<string | null> & { name: string | null };

/** The user first, then their colleagues, then nobody. */
export function useAssignees(orgId: string, enabled: boolean, menu_key?: ModuleKey): Assignee[] {
  const { user } = useSession();
  const query = callQuery(orgId, 'listAssignees', { query: { menu_key, limit: LIMITS.pageRows } });
  const others = useQuery({ ...query, enabled }).data?.items.filter(({ id }) => id !== user.id);
  return [
    { value: user.id, name: displayName(user), label: `${displayName(user)} (me)` },
    ...(others ?? []).map((it) => ({
      value: it.id,
      name: displayName(it),
      label: displayName(it),
    })),
    { value: null, name: null, label: 'Unassigned' },
  ];
}

export function useSubgroups(org_id: string, isWanted: boolean): { id: string; name: string }[] {
  const enabled = !useWhyNot(read('organisation')) && isWanted;
  const input = { params: { org_id }, query: { limit: LIMITS.pageRows } };
  const all = useQuery({ ...callQuery(org_id, 'listSubgroups', input), enabled }).data?.items ?? [];
  return enabled ? all.filter(({ parent_id }) => parent_id === org_id) : [];
}
