import type { ChannelInput } from '../../src-shared/host/bridge.ts';
import { ask } from '../host/bridge.ts';
import { TIME_ZONE } from '../shell/Time.tsx';
import { tellHost, toast, toastError } from '../shell/toasts.ts';

const FAILED = 'Download Report Failed';

/** The host does the work, so it carries on if this window closes. */
export function downloadReport(
  org_id: string,
  title: string,
  request: Omit<ChannelInput<'download'>['request'], 'name'>,
): void {
  // This locale writes dates as ISO 8601 does, but in the user's zone.
  const name = `${title} ${new Date().toLocaleDateString('sv')}`;
  ask('download', { org_id, request: { ...request, name, time_zone: TIME_ZONE } }).then(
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
