import { allows } from '../../src-shared/access/rights.ts';
import type { Colleague } from '../../src-shared/comments/calls.ts';
import type { Reply } from '../../src-shared/contract/calls.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { useCall } from '../data/calls.ts';
import { useOrganisation, useSession } from '../session/current.ts';

type Options = Reply<'getCommentOptions'>;

export function useCommentOptions(): Options | undefined {
  const enabled = allows(useOrganisation().rights, read('members'));
  return useCall('getCommentOptions', {}, { enabled }).data;
}

/** An internal comment can mention only those who can read it. */
export function useMentionable(internal: boolean): Colleague[] {
  const { user } = useSession();
  const people = useCommentOptions()?.people ?? [];
  return people.filter(({ id, is_staff }) => id !== user.id && (is_staff || !internal));
}
