import type { WindowCallName } from '../contract/calls.ts';

/**
 * The reads whose last answers are kept for when the server is away: the frame of a window, and
 * triage. A call is kept only by being named here, and one that reveals a secret never is.
 */
const KEPT_CALLS = new Set<string>([
  'getSession',
  'getAccess',
  'getPortal',
  'getOverview',
  'listFavourites',
  'listReachableOrganisations',
  'listUrgentIncidents',
  'listQueue',
  'countQueue',
  'listSavedFilters',
  'getSavedFilter',
  'listImpactedIncidents',
  'listImpactedEvents',
  'listHandovers',
  'getHandover',
  'listSubgroups',
  'listNotifications',
  'listAssignees',
  'getCommentOptions',
  'listIncidents',
  'countIncidentsByPriority',
  'getIncident',
  'listIncidentActivity',
  'listEvents',
  'getEvent',
  'listTags',
  'listModuleSplits',
  'listEventActivity',
] satisfies WindowCallName[]);

export const isKept = (name: string): boolean => KEPT_CALLS.has(name);
