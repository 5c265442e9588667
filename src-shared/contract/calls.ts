import type { Call, CallInput, CallReply } from './call.ts';
import { type CallsIn, type Group, GROUPS, type WINDOW_GROUPS } from './groups.ts';
import { type Outline, OUTLINES } from './outlines.ts';

type NameIn<Some extends Group> = Some extends Group ? keyof CallsIn<Some> : never;

export type CallName = NameIn<Group>;
export type Calls = {
  [Entry in { [Some in Group]: EntriesOf<CallsIn<Some>> }[Group] as Entry['name']]: Entry['call'];
};
type EntriesOf<Table> = { [Name in keyof Table]: { name: Name; call: Table[Name] } }[keyof Table];

export type JsonCallName = {
  [Name in CallName]: Calls[Name]['reply'] extends 'stream' ? never : Name;
}[CallName];
export type WindowCallName = JsonCallName & NameIn<keyof typeof WINDOW_GROUPS>;

export type Input<Name extends CallName> = CallInput<Calls[Name]>;
export type Reply<Name extends CallName> = CallReply<Calls[Name]>;

const outlines = new Map(Object.entries(OUTLINES));

export const isWindowCall = (name: string): name is WindowCallName =>
  outlines.get(name)?.isForWindows ?? false;

function known<Value>(name: string, value: Value | undefined): Value {
  if (value === undefined) throw new Error(`There is no call named ${name}.`);
  return value;
}

export const outlineOf = (name: string): Outline => known(name, outlines.get(name));

/** A call with its schemas. */
export async function loadCall(name: string): Promise<Call> {
  const calls: Record<string, Call> = await GROUPS[outlineOf(name).group]();
  return known(name, calls[name]);
}

/** The whole HTTP API, by name. */
export const loadAllCalls = async (): Promise<Record<string, Call>> =>
  Object.fromEntries(
    await Promise.all(Object.keys(OUTLINES).map(async (name) => [name, await loadCall(name)])),
  );
