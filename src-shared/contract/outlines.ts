/** What is known of each call before its schemas are loaded. The build stores this module's value. */
import type { Call } from './call.ts';
import { type Group, GROUPS, WINDOW_GROUPS } from './groups.ts';

export interface Outline extends Pick<
  Call,
  'method' | 'path' | 'permission' | 'spansCustomers' | 'requestsPerMinute'
> {
  group: Group;
  isForWindows: boolean;
}

const isGroup = (name: string): name is Group => name in GROUPS;

async function outlinesIn(group: Group): Promise<[name: string, Outline][]> {
  return Object.entries<Call>(await GROUPS[group]()).map(([name, call]) => {
    const { method, path, permission, spansCustomers, requestsPerMinute } = call;
    const isForWindows = group in WINDOW_GROUPS && call.reply !== 'stream';
    return [
      name,
      { method, path, permission, spansCustomers, requestsPerMinute, group, isForWindows },
    ];
  });
}

export const OUTLINES: Record<string, Outline> = Object.fromEntries(
  (await Promise.all(Object.keys(GROUPS).filter(isGroup).map(outlinesIn))).flat(),
);
