import type { Query } from '@tanstack/react-query';
import { type Change, coalesce, WHOLE_SERVER } from '../../src-shared/changes/calls.ts';
import { isWindowCall, outlineOf } from '../../src-shared/contract/calls.ts';
import type { IncidentDetail } from '../../src-shared/incidents/incident.ts';
import { userIdOf } from '../../src-shared/session/state.ts';
import { type Cancel, pause, systemClock } from '../../src-shared/time/clock.ts';
import { bridge } from '../host/bridge.ts';
import { watchHost } from '../host/state.ts';
import { callQuery } from './calls.ts';
import { queryClient } from './query-client.ts';

/** Under a steady stream of changes, as in an import, the window spends at most this share fetching. */
const BUSY_SHARE = 0.25;

/** Stepping through a list reads each incident. Its marks are fetched once that has paused. */
const READING_PAUSE = 600;
const SHOW_READ_MARKS = new Set(['listIncidents', 'listQueue', 'getIncident']);
const SHOW_DELIVERIES = new Set([
  'listDeliveries',
  'getDelivery',
  'countUndelivered',
  'listIntegrations',
  'listReportSchedules',
  'listRecurringReports',
]);
const SHOW_THEIR_RULES = new Set(['getEmailGroup', 'getIntegration', 'listReportSchedules']);

const COUNT_INCIDENTS = new Set(['listRules', 'getRule', 'listRuleVersions']);
/** Calls that depend on more kinds than the one that their permission names. */
const ALSO_READS = new Map<string, Change['kind'][]>([
  ['getEventRescans', ['scans', 'assets', 'events']],
  ['listAssetSchedules', ['assets']],
  ['listOwnerships', ['assets']],
  ['getRisk', ['incidents', 'events']],
  ['findScanTargets', ['assets']],
]);

/** These are dear, and a dashboard's own changes leave them as they are. */
const COUNT_FINDINGS = new Set(['getExecutiveFigures', 'getWidgetFigures']);
const MOVE_FIGURES = new Set(['incidents', 'events', 'imports', 'organisation', 'members']);

const incidentOf = (event: unknown): unknown => event && Reflect.get(event, 'incident_id');

/** A change outdates the calls that read its kind: every list, and the record that it names. */
function isOutdatedBy(
  { queryKey: [orgId], queryHash, meta, state }: Query,
  change: Change,
): boolean {
  if (typeof meta?.call !== 'string' || !isWindowCall(meta.call)) return false;
  const { permission, spansCustomers = false } = outlineOf(meta.call);
  const isOfRecord = orgId === change.org_id && (change.id ?? meta.recordId) === meta.recordId;
  if (change.kind === 'access')
    return (
      orgId === undefined ||
      // Rights in a vendor's organisation follow from those in another.
      meta.call === 'getAccess' ||
      [orgId, WHOLE_SERVER].includes(change.org_id) ||
      !('menu' in permission) ||
      spansCustomers
    );
  if (change.kind === 'reads') return SHOW_READ_MARKS.has(meta.call) || /unread/i.test(queryHash);
  if (meta.call === 'listNotifications') return change.kind === 'notifications';
  if (COUNT_FINDINGS.has(meta.call))
    return orgId === change.org_id && MOVE_FIGURES.has(change.kind);
  if (change.kind === 'deliveries')
    return orgId === change.org_id && SHOW_DELIVERIES.has(meta.call);
  if (change.kind === 'rules' && SHOW_THEIR_RULES.has(meta.call)) return orgId === change.org_id;
  if (ALSO_READS.get(meta.call)?.includes(change.kind)) return orgId === change.org_id;
  if (change.kind === 'viewers' || meta.call === 'listIncidentViewers')
    return change.kind === 'viewers' && meta.call === 'listIncidentViewers' && isOfRecord;
  if (change.kind === 'internal-comments')
    return meta.call.endsWith('Activity') && (isOfRecord || meta.recordId === undefined);
  // A call outside any one organisation is about the user, or the provider's view of them all.
  if (!('menu' in permission)) return change.kind === 'members' || change.kind === 'organisation';
  // A score follows from the scans and events of the vendor's own organisation.
  if (permission.menu === 'vendors' && ['scans', 'events'].includes(change.kind)) return true;
  if (permission.menu === 'activity') return orgId === change.org_id;
  // A rule's incidents may be in the organisations below its own.
  if (change.kind === 'incidents' && COUNT_INCIDENTS.has(meta.call)) return true;
  if (change.kind === 'events' && meta.call === 'listSuppressions') return orgId === change.org_id;
  if (change.kind === 'incidents' && orgId === change.org_id) {
    // An event says whether its incident is archived, and who manages it.
    if (meta.call === 'getEvent') return [null, incidentOf(state.data)].includes(change.id);
    if (meta.call === 'listImpactedEvents') return true;
  }
  if (spansCustomers) return permission.menu === change.kind;
  const isAboutIt =
    permission.orgParam !== undefined ||
    change.id === null ||
    meta.recordId === undefined ||
    meta.recordId === change.id;
  return orgId === change.org_id && permission.menu === change.kind && isAboutIt;
}

/** Every window shows an edit's answer at once. It may be the repeat of an old one, so it counts as stale. */
function showSaved(saved: IncidentDetail): void {
  const { queryKey } = callQuery(saved.org_id, 'getIncident', {
    params: { id: saved.incident_id },
  });
  const known = queryClient.getQueryData<IncidentDetail>(queryKey);
  if (known && known.revision >= saved.revision) return;
  queryClient.setQueryData(queryKey, saved);
  void queryClient.invalidateQueries({ queryKey, refetchType: 'none' });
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

  function hear(changes: Change[]): void {
    pending.push(...changes);
    if (!isRefreshing) void refresh();
  }

  let stopWaiting: Cancel = () => {};
  bridge.subscribe((notice) => {
    if (notice.type === 'saved') showSaved(notice.incident);
    if (notice.type !== 'changes') return;
    const reads = notice.changes.filter(({ kind }) => kind === 'reads');
    hear(notice.changes.filter((change) => !reads.includes(change)));
    if (reads.length === 0) return;
    stopWaiting();
    stopWaiting = systemClock.after(READING_PAUSE, () => hear(reads));
  });
  // Changes made while the stream was down were never heard.
  watchHost(
    ({ live, offline_since }) => live && offline_since === null,
    (live) => live && void queryClient.cancelQueries().then(() => queryClient.invalidateQueries()),
  );
  // A locked window is refused even what the host has kept.
  watchHost(
    ({ session }) => session.phase === 'locked',
    (isLocked) =>
      isLocked ||
      void queryClient.invalidateQueries({ predicate: ({ state }) => state.status === 'error' }),
  );
  watchHost(
    ({ session }) => userIdOf(session),
    () => queryClient.clear(),
  );
}
