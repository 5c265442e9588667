import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Input, Reply, WindowCallName } from '../../src-shared/contract/calls.ts';
import { MINUTE } from '../../src-shared/time/clock.ts';
import { callQuery } from '../data/calls.ts';
import { useOrganisation } from '../session/current.ts';

/** Reads a list that shows when things were last used, which no change announces. */
export function useUsage<Name extends WindowCallName>(
  name: Name,
  input: Input<Name>,
): UseQueryResult<Reply<Name>> {
  const query = callQuery(useOrganisation().org_id, name, input);
  return useQuery({
    ...query,
    staleTime: 0,
    refetchInterval: MINUTE,
    placeholderData: keepPreviousData,
  });
}
