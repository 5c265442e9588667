import type { Query } from '@tanstack/react-query';
import { type Change, coalesce, WHOLE_SERVER } from '../../src-shared/changes/calls.ts';
import { isWindowCall, windowCalls } from '../../src-shared/contract/calls.ts';
import { userIdOf } from '../../src-shared/session/state.ts';
import { pause, systemClock } from '../../src-shared/time/clock.ts';
import { bridge } from '../host/bridge.ts';
import { watchHost } from '../host/state.ts';
import { queryClient } from './query-client.ts';

/** Under a steady stream of changes, as in an import, the window spends at most this share fetching. */
const BUSY_SHARE = 0.25;

/** A change outdates the calls that read its kind: every list, and the record that it names. */
function isOutdatedBy({ queryKey: [orgId], meta }: Query, change: Change): boolean {
  if (typeof meta?.call !== 'string' || !isWindowCall(meta.call)) return false;
  const { permission } = windowCalls[meta.call];
  if (change.kind === 'access')
    return (
      orgId === undefined ||
      [orgId, WHOLE_SERVER].includes(change.org_id) ||
      !('menu' in permission) ||
      'spansCustomers' in windowCalls[meta.call]
    );
  // A call outside any one organisation is about the user, or the provider's view of them all.
  if (!('menu' in permission)) return change.kind === 'members' || change.kind === 'organisation';
  if (permission.menu === 'activity') return orgId === change.org_id;
  if ('spansCustomers' in windowCalls[meta.call]) return permission.menu === change.kind;
  const isAboutIt =
    permission.orgParam !== undefined ||
    change.id === null ||
    meta.recordId === undefined ||
    meta.recordId === change.id;
  return orgId === change.org_id && permission.menu === change.kind && isAboutIt;
}

export function keepDataFresh(): void {
  let pending: Change[] = [];
  let isRefreshing = false;

  async function refresh(): Promise<void> {
    isRefreshing = true;
    while (pending.length > 0) {
      const changes = coalesce(pending);
      const predicate = (query: Query): boolean =>
        changes.some((change) => isOutdatedBy(query, change));
      const started = performance.now();
      pending = [];
      // A first fetch that is under way may have read before the change, and would not be repeated.
      await queryClient.cancelQueries({ predicate });
      await Promise.race([queryClient.invalidateQueries({ predicate }), pause(systemClock, 2000)]);
      if (pending.length > 0)
        await pause(systemClock, (performance.now() - started) * (1 / BUSY_SHARE - 1));
    }
    isRefreshing = false;
  }

  bridge.subscribe((notice) => {
    if (notice.type !== 'changes') return;
    pending.push(...notice.changes);
    if (!isRefreshing) void refresh();
  });
  // Changes made while the stream was down were never heard.
  watchHost(
    ({ live }) => live,
    (live) => live && void queryClient.cancelQueries().then(() => queryClient.invalidateQueries()),
  );
  watchHost(
    ({ session }) => userIdOf(session),
    () => queryClient.clear(),
  );
}
