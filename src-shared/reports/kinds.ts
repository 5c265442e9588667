import { type MenuPermission, read } from '../contract/permissions.ts';
import { safeFileName } from '../downloads/file-name.ts';
import { formatsOf } from './options.ts';
import type { AskedReport, ReportRequest, ReportType } from './request.ts';

export const REPORT_TYPES: Record<ReportType, { name: string; needs: MenuPermission }> = {
  incidents: { name: 'Incidents', needs: read('incidents') },
  events: { name: 'Events', needs: read('events') },
  takedowns: { name: 'Takedowns', needs: read('takedowns') },
  assets: { name: 'Assets', needs: read('assets') },
  vendors: { name: 'Vendors', needs: read('vendors') },
  'user-activity': { name: 'User activity', needs: read('activity') },
  'org-users': { name: 'Users', needs: read('members') },
  'asset-activity': { name: 'Asset activity', needs: read('assets') },
};

export const reportNeeds = (request: ReportRequest): MenuPermission[] => [
  read('reports'),
  REPORT_TYPES[request.type].needs,
  ...(request.incidents_in_excel ? [read('incidents')] : []),
  ...(request.assets_in_excel || request.include_asset_inventory ? [read('assets')] : []),
];

export function reportFileName(request: AskedReport): string {
  const formats = formatsOf(request);
  return safeFileName(`${request.name}.${formats.length > 1 ? 'zip' : formats.join()}`);
}
