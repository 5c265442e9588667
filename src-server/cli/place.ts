import path from 'node:path';
import type { Send } from '../../src-shared/client/api.ts';
import { createHttpSend } from '../../src-shared/client/http.ts';
import { hasCode } from '../../src-shared/contract/problem.ts';
import { type Place, reachWorkspace } from '../process/reach.ts';
import { defaultFolder } from '../workspace/folder.ts';

export interface PlaceOptions {
  data?: string;
  database?: string;
}

export const placeOf = ({ data, database }: PlaceOptions): Place =>
  database ? { url: database } : { folder: data ? path.resolve(data) : defaultFolder() };

const PRIVATE_PORT = { host: '127.0.0.1', port: 0 };

/**
 * Lets a command make calls on a workspace, through its owner or as its owner. If that other
 * process ends midway, the command takes over and repeats the call.
 */
export async function withWorkspace<Result>(
  place: Place,
  credential: 'secret' | 'setup_secret',
  work: (send: Send) => Promise<Result>,
): Promise<Result> {
  let server = await reachWorkspace(place, PRIVATE_PORT);
  const http = createHttpSend(() => server.url);
  const send: Send = async (name, input, options) => {
    for (let attempts = 1; ; attempts += 1) {
      try {
        return await http(name, input, {
          ...options,
          tokens: { access_token: server[credential] },
        });
      } catch (error) {
        if (server.own || attempts === 5 || !hasCode(error, 'unreachable', 'unauthenticated'))
          throw error;
        server = await reachWorkspace(place, PRIVATE_PORT);
      }
    }
  };
  try {
    return await work(send);
  } finally {
    if (server.own) await server.stop();
  }
}
