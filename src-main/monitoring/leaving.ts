import { type Download, isUnderWay } from '../../src-shared/downloads/download.ts';
import type { HostState } from '../../src-shared/host/state.ts';
import { count } from '../../src-shared/text/count.ts';
import { isMonitoring } from './watch.ts';

/** What closing the last window does. The app never runs on where nothing shows that it does. */
export function afterLastWindow(
  state: Pick<HostState, 'team_url' | 'server' | 'desktop'>,
  platform: NodeJS.Platform,
): 'stay' | 'offer-to-minimise' | 'quit' {
  if (!isMonitoring(state)) return platform === 'darwin' ? 'stay' : 'quit';
  if (!state.desktop?.keep_monitoring) return 'quit';
  return state.desktop.has_tray ? 'stay' : 'offer-to-minimise';
}

interface Running {
  stopsMonitoring: boolean;
  jobs: number;
  downloads: Download[];
  unsent?: HostState['unsent'];
  keeps_work?: boolean;
}

/** A line for each thing that quitting would stop. */
export function whatWillStop(running: Running): string[] {
  const { stopsMonitoring, jobs, downloads, unsent = [], keeps_work } = running;
  const fate = keeps_work ? 'wait until you open Picket again' : 'be lost';
  const saving = downloads.filter(isUnderWay).length;
  return [
    stopsMonitoring && 'Monitoring of the local workspace stops until you open Picket again.',
    jobs > 0 && `${count(jobs, 'job')} will pause, and carry on at the next start.`,
    saving > 0 && `${count(saving, 'download')} will be cancelled.`,
    unsent.length > 0 && `${count(unsent.length, 'unsent change')} will ${fate}.`,
  ].filter((line) => line !== false);
}
