import { requireRight } from '../../src-shared/access/rights.ts';
import type { ReportRequest } from '../../src-shared/reports/request.ts';
import { reportNeeds } from '../../src-shared/reports/kinds.ts';
import { activityListing } from '../activity/report.ts';
import { assetActivityListing, assetListing } from '../assets/reports.ts';
import { eventListing } from '../events/report.ts';
import { incidentListing } from '../incidents/report.ts';
import { memberListing } from '../members/report.ts';
import { takedownListing } from '../takedowns/report.ts';
import { vendorListing } from '../vendors/listing.ts';
import type { Asker, Listing } from './listing.ts';

/** Refuses a request that the asker may not make, or whose query has a fault. */
export async function openListing(asker: Asker, request: ReportRequest): Promise<Listing> {
  for (const permission of reportNeeds(request)) requireRight(asker, permission);
  switch (request.type) {
    case 'incidents':
      return incidentListing(asker, request);
    case 'events':
      return eventListing(asker, request);
    case 'takedowns':
      return takedownListing(asker, request);
    case 'assets':
      return assetListing(asker, request);
    case 'vendors':
      return vendorListing(asker, request);
    case 'user-activity':
      return activityListing(asker, request);
    case 'org-users':
      return memberListing(asker, request);
    case 'asset-activity':
      return assetActivityListing(asker, request);
  }
}
