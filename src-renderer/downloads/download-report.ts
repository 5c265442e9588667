import type { Download } from '../../src-shared/downloads/download.ts';
import type { ReportSubject } from '../../src-shared/reports/request.ts';
import { REPORT_TYPES } from '../../src-shared/reports/kinds.ts';
import { dateIn } from '../../src-shared/time/zones.ts';
import { ask } from '../host/bridge.ts';
import { timeZone } from '../shell/Time.tsx';
import { tellHost, toast, toastError } from '../shell/toasts.ts';

const FAILED = 'Download Report Failed';

/** The host does the work, so it carries on if this window closes. */
export function downloadReport(org_id: string, request: ReportSubject): void {
  const name = `${REPORT_TYPES[request.type].name} ${dateIn(timeZone(), Date.now())}`;
  sayHowItEnds(ask('download', { org_id, request: { ...request, name, time_zone: timeZone() } }));
}

/** Saves a job's file, once the job has made it. */
export function downloadJobFile(org_id: string, id: string): void {
  sayHowItEnds(ask('downloadJobFile', { org_id, id }));
}

function sayHowItEnds(download: Promise<Download>): void {
  download.then(
    ({ id, state, error }) => {
      if (state === 'failed') toastError(FAILED, error);
      if (state !== 'done') return;
      toast('success', 'Download Report Successful', {
        action: { text: 'Open', onClick: () => tellHost('openDownload', { id }) },
      });
    },
    (error: unknown) => toastError(FAILED, error),
  );
}
