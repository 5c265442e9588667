import type { workspaceCalls } from '../../src-shared/workspace/calls.ts';
import type { Handlers } from '../http/handler.ts';
import { VERSION } from '../process/package.ts';
import { findSample } from '../sample/find.ts';
import { readWorkspace } from './settings.ts';

export const workspaceHandlers: Handlers<typeof workspaceCalls> = {
  async getWorkspace({ sql }) {
    const { id, owner_id } = await readWorkspace(sql);
    const state = owner_id ? 'ready' : (await findSample(sql)) ? 'sample' : 'empty';
    return { id, product: 'picket', version: VERSION, state };
  },
};
