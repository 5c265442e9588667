import { z } from 'zod';
import { ActivityReportRequest } from '../activity/calls.ts';
import { AssetReportRequest } from '../assets/calls.ts';
import { EventListRequest } from '../events/lists.ts';
import { IncidentView } from '../incidents/lists.ts';
import { MemberFilter } from '../members/calls.ts';
import { TakedownListRequest } from '../takedowns/calls.ts';
import { VendorSearch } from '../vendors/calls.ts';
import { ReportName, ReportOptions } from './options.ts';

const PAGING = { page: true, limit: true } as const;
const NAMED = { ...ReportOptions.shape, name: ReportName };

export const UsersReportRequest = MemberFilter.pick({
  search: true,
  active: true,
  user_role: true,
}).extend(ReportOptions.shape);

/** Each type takes the filter and the order of its list. */
export const ReportRequest = z.discriminatedUnion('type', [
  IncidentView.extend({ ...NAMED, type: z.literal('incidents') }),
  EventListRequest.omit(PAGING).extend({ ...NAMED, type: z.literal('events') }),
  TakedownListRequest.omit(PAGING).extend({ ...NAMED, type: z.literal('takedowns') }),
  AssetReportRequest.extend({ name: ReportName, type: z.literal('assets') }),
  VendorSearch.omit(PAGING).extend({ ...NAMED, type: z.literal('vendors') }),
  ActivityReportRequest.safeExtend({ name: ReportName, type: z.literal('user-activity') }),
  UsersReportRequest.extend({ name: ReportName, type: z.literal('org-users') }),
  z.object({ ...NAMED, type: z.literal('asset-activity') }),
]);
export type ReportRequest = z.output<typeof ReportRequest>;
export type AskedReport = z.input<typeof ReportRequest>;
type Unnamed<Request> = Request extends unknown ? Omit<Request, 'name'> : never;
/** What a list knows of its report. */
export type ReportSubject = Unnamed<AskedReport>;
export type ReportType = ReportRequest['type'];
export type RequestFor<Type extends ReportType> = Extract<ReportRequest, { type: Type }>;
