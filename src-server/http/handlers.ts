/** Who answers each call. A feature's code is loaded when it is first called, to keep a start short. */
import { accessCalls } from '../../src-shared/access/calls.ts';
import { activityCalls } from '../../src-shared/activity/calls.ts';
import { agentCalls, hubCalls } from '../../src-shared/agents/calls.ts';
import { alertCalls } from '../../src-shared/alerts/calls.ts';
import { assetCalls } from '../../src-shared/assets/calls.ts';
import { surfaceCalls } from '../../src-shared/assets/surface.ts';
import { assistantCalls } from '../../src-shared/assistant/calls.ts';
import { bulkCalls } from '../../src-shared/bulk/calls.ts';
import { changeCalls } from '../../src-shared/changes/calls.ts';
import { commentCalls } from '../../src-shared/comments/calls.ts';
import { coverageCalls } from '../../src-shared/coverage/calls.ts';
import { dashboardCalls } from '../../src-shared/dashboards/calls.ts';
import { demoCalls } from '../../src-shared/demos/calls.ts';
import { eventCalls } from '../../src-shared/events/calls.ts';
import { eventListCalls } from '../../src-shared/events/lists.ts';
import { filterCalls } from '../../src-shared/filters/calls.ts';
import { handoverCalls } from '../../src-shared/handovers/calls.ts';
import { importCalls } from '../../src-shared/imports/calls.ts';
import { incidentCalls } from '../../src-shared/incidents/calls.ts';
import { incidentListCalls } from '../../src-shared/incidents/lists.ts';
import { intelCalls } from '../../src-shared/intel/calls.ts';
import { invitationCalls } from '../../src-shared/invitations/calls.ts';
import { jobCalls } from '../../src-shared/jobs/calls.ts';
import { lookalikeCalls } from '../../src-shared/lookalikes/calls.ts';
import { memberCalls } from '../../src-shared/members/calls.ts';
import { nexusCalls } from '../../src-shared/nexus/calls.ts';
import { notificationCalls } from '../../src-shared/notifications/calls.ts';
import { operationCalls } from '../../src-shared/operations/calls.ts';
import { organisationCalls } from '../../src-shared/organisations/calls.ts';
import { peerCalls } from '../../src-shared/peers/calls.ts';
import { pictureCalls } from '../../src-shared/pictures/calls.ts';
import { presenceCalls } from '../../src-shared/presence/calls.ts';
import { providerCalls } from '../../src-shared/provider/calls.ts';
import { contractCalls } from '../../src-shared/provider/contracts.ts';
import { purchaseCalls } from '../../src-shared/purchases/calls.ts';
import { regionCalls } from '../../src-shared/regions/calls.ts';
import { reportCalls } from '../../src-shared/reports/calls.ts';
import { executiveReportCalls } from '../../src-shared/reports/executive/calls.ts';
import { monthEndCalls } from '../../src-shared/reports/executive/month-end.ts';
import { recurringReportCalls } from '../../src-shared/reports/recurring.ts';
import { ruleCalls } from '../../src-shared/rules/calls.ts';
import { scanCalls } from '../../src-shared/scans/calls.ts';
import { sessionCalls, tokenCalls } from '../../src-shared/session/calls.ts';
import { shellCalls } from '../../src-shared/shell/calls.ts';
import { signInCalls, signInTokenCalls } from '../../src-shared/sign-in/calls.ts';
import { slaCalls } from '../../src-shared/sla/calls.ts';
import { tagCalls } from '../../src-shared/tags/calls.ts';
import { takedownCalls } from '../../src-shared/takedowns/calls.ts';
import { userCalls } from '../../src-shared/users/calls.ts';
import { vendorCalls } from '../../src-shared/vendors/calls.ts';
import { vendorPortalCalls } from '../../src-shared/vendors/portal-calls.ts';
import { launcherCalls, workspaceCalls } from '../../src-shared/workspace/calls.ts';
import type { Call } from '../../src-shared/contract/call.ts';
import type { Handlers } from './handler.ts';

export type AnyHandler = (...parts: never[]) => Promise<unknown>;

/** A call that its feature has no handler for does not compile. */
const handled = <Group extends Record<string, Call>, Export extends string>(
  calls: Group,
  load: () => Promise<NoInfer<Record<Export, Handlers<Group>>>>,
  exported: Export,
): [name: string, load: () => Promise<AnyHandler>][] =>
  Object.keys(calls).map((name: keyof Group & string) => [
    name,
    async () => (await load())[exported][name],
  ]);

export const handlerLoaders: ReadonlyMap<string, () => Promise<AnyHandler>> = new Map([
  ...handled(accessCalls, () => import('../access/handlers.ts'), 'accessHandlers'),
  ...handled(activityCalls, () => import('../activity/handlers.ts'), 'activityHandlers'),
  ...handled(
    { ...agentCalls, ...hubCalls },
    () => import('../agents/handlers.ts'),
    'agentHandlers',
  ),
  ...handled(alertCalls, () => import('../alerts/handlers.ts'), 'alertHandlers'),
  ...handled(assetCalls, () => import('../assets/handlers.ts'), 'assetHandlers'),
  ...handled(assistantCalls, () => import('../assistant/handlers.ts'), 'assistantHandlers'),
  ...handled(bulkCalls, () => import('../bulk/handlers.ts'), 'bulkHandlers'),
  ...handled(changeCalls, () => import('../changes/handlers.ts'), 'changeHandlers'),
  ...handled(commentCalls, () => import('../comments/handlers.ts'), 'commentHandlers'),
  ...handled(contractCalls, () => import('../provider/contracts.ts'), 'contractHandlers'),
  ...handled(coverageCalls, () => import('../coverage/handlers.ts'), 'coverageHandlers'),
  ...handled(dashboardCalls, () => import('../dashboards/handlers.ts'), 'dashboardHandlers'),
  ...handled(demoCalls, () => import('../demos/handlers.ts'), 'demoHandlers'),
  ...handled(eventCalls, () => import('../events/handlers.ts'), 'eventHandlers'),
  ...handled(eventListCalls, () => import('../events/lists.ts'), 'eventListHandlers'),
  ...handled(
    executiveReportCalls,
    () => import('../reports/executive/handlers.ts'),
    'executiveReportHandlers',
  ),
  ...handled(filterCalls, () => import('../filters/handlers.ts'), 'filterHandlers'),
  ...handled(handoverCalls, () => import('../handovers/handlers.ts'), 'handoverHandlers'),
  ...handled(importCalls, () => import('../imports/handlers.ts'), 'importHandlers'),
  ...handled(incidentCalls, () => import('../incidents/handlers.ts'), 'incidentHandlers'),
  ...handled(incidentListCalls, () => import('../incidents/lists.ts'), 'incidentListHandlers'),
  ...handled(intelCalls, () => import('../intel/handlers.ts'), 'intelHandlers'),
  ...handled(invitationCalls, () => import('../invitations/handlers.ts'), 'invitationHandlers'),
  ...handled(jobCalls, () => import('../jobs/handlers.ts'), 'jobHandlers'),
  ...handled(launcherCalls, () => import('../workspace/set-up.ts'), 'launcherHandlers'),
  ...handled(lookalikeCalls, () => import('../lookalikes/handlers.ts'), 'lookalikeHandlers'),
  ...handled(memberCalls, () => import('../members/handlers.ts'), 'memberHandlers'),
  ...handled(monthEndCalls, () => import('../reports/executive/templates.ts'), 'monthEndHandlers'),
  ...handled(nexusCalls, () => import('../nexus/handlers.ts'), 'nexusHandlers'),
  ...handled(
    notificationCalls,
    () => import('../notifications/handlers.ts'),
    'notificationHandlers',
  ),
  ...handled(operationCalls, () => import('../operations/handlers.ts'), 'operationHandlers'),
  ...handled(
    organisationCalls,
    () => import('../organisations/handlers.ts'),
    'organisationHandlers',
  ),
  ...handled(peerCalls, () => import('../peers/handlers.ts'), 'peerHandlers'),
  ...handled(pictureCalls, () => import('../pictures/handlers.ts'), 'pictureHandlers'),
  ...handled(presenceCalls, () => import('../presence/handlers.ts'), 'presenceHandlers'),
  ...handled(providerCalls, () => import('../provider/handlers.ts'), 'providerHandlers'),
  ...handled(purchaseCalls, () => import('../purchases/handlers.ts'), 'purchaseHandlers'),
  ...handled(
    recurringReportCalls,
    () => import('../reports/recurring.ts'),
    'recurringReportHandlers',
  ),
  ...handled(regionCalls, () => import('../regions/handlers.ts'), 'regionHandlers'),
  ...handled(reportCalls, () => import('../reports/handlers.ts'), 'reportHandlers'),
  ...handled(ruleCalls, () => import('../rules/handlers.ts'), 'ruleHandlers'),
  ...handled(scanCalls, () => import('../scans/handlers.ts'), 'scanHandlers'),
  ...handled(
    { ...sessionCalls, ...tokenCalls },
    () => import('../session/handlers.ts'),
    'sessionHandlers',
  ),
  ...handled(shellCalls, () => import('../shell/handlers.ts'), 'shellHandlers'),
  ...handled(
    { ...signInCalls, ...signInTokenCalls },
    () => import('../sign-in/handlers.ts'),
    'signInHandlers',
  ),
  ...handled(slaCalls, () => import('../sla/handlers.ts'), 'slaHandlers'),
  ...handled(surfaceCalls, () => import('../assets/surface-handlers.ts'), 'surfaceHandlers'),
  ...handled(tagCalls, () => import('../tags/handlers.ts'), 'tagHandlers'),
  ...handled(takedownCalls, () => import('../takedowns/handlers.ts'), 'takedownHandlers'),
  ...handled(userCalls, () => import('../users/handlers.ts'), 'userHandlers'),
  ...handled(vendorCalls, () => import('../vendors/handlers.ts'), 'vendorHandlers'),
  ...handled(vendorPortalCalls, () => import('../vendors/portal.ts'), 'vendorPortalHandlers'),
  ...handled(workspaceCalls, () => import('../workspace/handlers.ts'), 'workspaceHandlers'),
]);
