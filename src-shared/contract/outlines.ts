/** What is known of each call before its schemas are loaded. The build stores this module's value. */
import type { Call } from './call.ts';
import { type Group, GROUPS, WINDOW_GROUPS } from './groups.ts';

type Schemas = 'params' | 'query' | 'body' | 'reply' | 'accepted';

export interface Outline extends Omit<Call, Schemas | 'summary'> {
  group: Group;
  isForWindows: boolean;
}

const isGroup = (name: string): name is Group => name in GROUPS;

async function outlinesIn(group: Group): Promise<[name: string, Outline][]> {
  return Object.entries<Call>(await GROUPS[group]()).map(([name, call]) => {
    const { summary: _s, params: _p, query: _q, body: _b, accepted: _a, reply, ...rest } = call;
    return [name, { ...rest, group, isForWindows: group in WINDOW_GROUPS && reply !== 'stream' }];
  });
}

export const OUTLINES: Record<string, Outline> = Object.fromEntries(
  (await Promise.all(Object.keys(GROUPS).filter(isGroup).map(outlinesIn))).flat(),
);
