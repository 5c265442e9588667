import type { Calls } from '../../src-shared/contract/calls.ts';
import { accessHandlers } from '../access/handlers.ts';
import { assetHandlers } from '../assets/handlers.ts';
import { changeHandlers } from '../changes/handlers.ts';
import { eventHandlers } from '../events/handlers.ts';
import { importHandlers } from '../imports/handlers.ts';
import { incidentHandlers } from '../incidents/handlers.ts';
import { jobHandlers } from '../jobs/handlers.ts';
import { memberHandlers } from '../members/handlers.ts';
import { operationHandlers } from '../operations/handlers.ts';
import { reportHandlers } from '../reports/handlers.ts';
import { ruleHandlers } from '../rules/handlers.ts';
import { sessionHandlers } from '../session/handlers.ts';
import { shellHandlers } from '../shell/handlers.ts';
import { signInHandlers } from '../sign-in/handlers.ts';
import { workspaceHandlers } from '../workspace/handlers.ts';
import type { Handlers } from './handler.ts';

/** A call without a handler does not compile. */
export const handlers: Handlers<Calls> = {
  ...accessHandlers,
  ...assetHandlers,
  ...changeHandlers,
  ...eventHandlers,
  ...importHandlers,
  ...incidentHandlers,
  ...jobHandlers,
  ...memberHandlers,
  ...operationHandlers,
  ...reportHandlers,
  ...ruleHandlers,
  ...sessionHandlers,
  ...shellHandlers,
  ...signInHandlers,
  ...workspaceHandlers,
};
