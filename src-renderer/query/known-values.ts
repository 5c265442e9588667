import { LIMITS } from '../../src-shared/contract/limits.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { displayName } from '../../src-shared/members/member.ts';
import type { Vocabulary } from '../../src-shared/query/complete.ts';
import { useCall } from '../data/calls.ts';
import { useWhyNot } from '../session/current.ts';

/** The organisation's own values for completion. They are fetched when they are first wanted. */
export function useKnownValues(isWanted: boolean): Vocabulary['known'] {
  const seesPeople = !useWhyNot(read('members'));
  const people = useCall(
    'listAssignees',
    { query: { limit: LIMITS.pageRows } },
    { enabled: isWanted && seesPeople },
  );
  const seesTags = !useWhyNot(read('events'));
  const tags = useCall('listTags', { query: {} }, { enabled: isWanted && seesTags });
  return {
    tag: tags.data?.tags.map(({ name, parent_path }) => ({
      text: name,
      hint: parent_path.join(' › '),
    })),
    assignee: people.data?.items.map((person) => ({ text: displayName(person), hint: '' })),
  };
}
