import { z } from 'zod';
import type { Change } from '../changes/calls.ts';
import type { CommandId } from '../commands/registry.ts';
import { ById, Id } from '../contract/call.ts';
import { isWindowCall, type WindowCallName } from '../contract/calls.ts';
import type { Outcome } from '../contract/problem.ts';
import { AssetFileRequest, AttachmentRequest, type Download } from '../downloads/download.ts';
import type { IncidentDetail } from '../incidents/incident.ts';
import type { Alert } from '../notifications/watch.ts';
import type { Arrival } from '../operations/backups.ts';
import type { Kept } from '../offline/cache.ts';
import { UNSENT_CHANNELS, type UnsentReplies } from '../offline/channels.ts';
import type { AskedReport } from '../reports/request.ts';
import { Route } from '../shell/routes.ts';
import { SIGN_IN_CHANNELS, type SignInReplies } from '../sign-in/channels.ts';
import { WorkspaceSetUp } from '../workspace/calls.ts';
import { DESKTOP_CHANNELS } from './desktop.ts';
import { type HostState, Preferences } from './state.ts';

const Nothing = z.null();

/** What one window tells the others, for a detail window to follow a list. */
const Gesture = z.discriminatedUnion('type', [
  z.object({ type: z.literal('selection'), route: Route, by: Id }),
  z.object({ type: z.literal('step'), command: z.enum(['nextRow', 'previousRow']) }),
]);

const CallRequest = z.object({
  name: z.custom<WindowCallName>(
    (name) => typeof name === 'string' && isWindowCall(name),
    'Not a call that a window may make',
  ),
  input: z.object({
    params: z.record(z.string(), Id).optional(),
    query: z.record(z.string(), z.unknown()).optional(),
    body: z.unknown().optional(),
  }),
  org_id: Id.optional(),
  idempotency_key: Id.optional(),
});

/** Everything that a window can ask of its host, with the schema that the gate checks. */
export const CHANNELS = {
  getState: Nothing,
  call: CallRequest,
  /** A call that is answered from the cache while the server cannot be reached. */
  read: CallRequest,
  ...UNSENT_CHANNELS,
  tellWindows: Gesture,
  downloadAttachment: AttachmentRequest,
  downloadAssetFile: AssetFileRequest,
  setUpWorkspace: WorkspaceSetUp,
  enterSample: Nothing,
  /** A null address means the local workspace. */
  chooseServer: z.object({ url: z.string().max(2000).nullable() }),
  retryServer: Nothing,
  ...DESKTOP_CHANNELS,
  ...SIGN_IN_CHANNELS,
  /** As with a call, the server checks the request. */
  download: z.object({
    org_id: Id,
    request: z.custom<AskedReport>((it) => it instanceof Object, 'Not a request for a report'),
  }),
  /** Waits for a job that the window has started, and saves its file. */
  downloadJobFile: z.object({ org_id: Id, id: Id }),
  cancelDownload: ById,
  forgetDownload: ById,
  openDownload: ById,
  revealDownload: ById,
  setPreferences: Preferences.partial(),
  openWindow: z.object({ route: Route }),
  copyText: z.object({ text: z.string().max(10_000_000) }),
};

export type Channel = keyof typeof CHANNELS;

/** The channels that each host answers in its own way. `HostCore` answers the rest. */
export type PlatformChannel =
  | keyof typeof DESKTOP_CHANNELS
  | 'chooseServer'
  | 'retryServer'
  | 'openDownload'
  | 'revealDownload'
  | 'openWindow'
  | 'copyText';

interface Replies extends SignInReplies, UnsentReplies {
  read: Kept;
  moveToTeamServer: Arrival;
  downloadAttachment: Download;
  downloadAssetFile: Download;
  getState: HostState;
  call: unknown;
  download: Download;
  downloadJobFile: Download;
}

export type ChannelInput<Name extends Channel> = z.input<(typeof CHANNELS)[Name]>;
export type ChannelArgument<Name extends Channel> = z.output<(typeof CHANNELS)[Name]>;
export type ChannelReply<Name extends Channel> = Name extends keyof Replies ? Replies[Name] : void;

export type ChannelHandlers = {
  [Name in Channel]: (
    input: ChannelArgument<Name>,
  ) => ChannelReply<Name> | Promise<ChannelReply<Name>>;
};

/** What a host tells its windows unasked. */
export type Notice =
  | { type: 'state'; state: HostState }
  | { type: 'changes'; changes: Change[] }
  | { type: 'command'; id: CommandId }
  | { type: 'saved'; incident: IncidentDetail }
  | { type: 'draft'; key: string; text: string; by: string }
  | { type: 'alert'; alert: Alert }
  | z.output<typeof Gesture>;

/** The window's only way out, the same on the desktop and in a browser. */
export interface Bridge {
  invoke<Name extends Channel>(
    channel: Name,
    input: ChannelInput<Name>,
  ): Promise<Outcome<ChannelReply<Name>>>;
  subscribe(listener: (notice: Notice) => void): () => void;
}

/** The names of the two IPC channels that carry the bridge on the desktop. */
export interface IpcChannels {
  invoke: 'picket:invoke';
  notice: 'picket:notice';
}
