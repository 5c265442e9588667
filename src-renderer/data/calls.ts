import {
  keepPreviousData,
  type QueryKey,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { type Api, asReply } from '../../src-shared/client/api.ts';
import type { Input, Reply, WindowCallName } from '../../src-shared/contract/calls.ts';
import { isKept } from '../../src-shared/offline/kept-calls.ts';
import { pause, retryDelay, systemClock } from '../../src-shared/time/clock.ts';
import { ask } from '../host/bridge.ts';
import { randomKey } from '../host/keys.ts';
import { useOrganisation } from '../session/current.ts';
import { noteAge } from './ages.ts';
import { shouldRetry } from './query-client.ts';

/** Calls the server through the host, in one organisation. */
export const apiFor =
  (org_id: string | undefined): Api<WindowCallName> =>
  async (name, input, options) =>
    asReply<typeof name>(
      await ask('call', { name, input, org_id, idempotency_key: options?.idempotencyKey }),
    );

export interface CallQuery<Name extends WindowCallName> {
  queryKey: QueryKey;
  queryFn: () => Promise<Reply<Name>>;
  meta: { call: Name; recordId: unknown };
}

/** A call as a query. Its key holds the organisation, and `meta` says which changes outdate it. */
export function callQuery<Name extends WindowCallName>(
  orgId: string | undefined,
  name: Name,
  input: Input<Name>,
): CallQuery<Name> {
  const { params }: { params?: Record<string, unknown> } = input;
  const queryKey = [orgId, name, input];
  return {
    queryKey,
    async queryFn() {
      if (!isKept(name)) return apiFor(orgId)(name, input);
      const { value, loaded_at } = await ask('read', { name, input, org_id: orgId });
      noteAge(queryKey, loaded_at);
      return asReply<Name>(value);
    },
    meta: { call: name, recordId: params?.id },
  };
}

/** Reads in the window's organisation, and stays up to date. */
export function useCall<Name extends WindowCallName>(
  name: Name,
  input: Input<Name>,
  { keepPrevious = false, enabled = true }: { keepPrevious?: boolean; enabled?: boolean } = {},
): UseQueryResult<Reply<Name>> {
  const query = callQuery(useOrganisation().org_id, name, input);
  return useQuery({
    ...query,
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

/** Writes with one idempotency key through all its retries, so that it takes effect once. */
export async function writeOnce<Name extends WindowCallName>(
  orgId: string,
  name: Name,
  input: Input<Name>,
): Promise<Reply<Name>> {
  const idempotencyKey = randomKey();
  for (let failures = 0; ; failures += 1) {
    try {
      return await apiFor(orgId)(name, input, { idempotencyKey });
    } catch (error) {
      if (!shouldRetry(failures, error)) throw error;
      await pause(systemClock, retryDelay(failures));
    }
  }
}

export function useWrite<Name extends WindowCallName>(
  name: Name,
): UseMutationResult<Reply<Name>, Error, Input<Name>> {
  const { org_id } = useOrganisation();
  return useMutation({ mutationFn: (input: Input<Name>) => writeOnce(org_id, name, input) });
}
