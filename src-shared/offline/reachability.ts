import type { Send } from '../client/api.ts';
import { hasCode } from '../contract/problem.ts';

/** Reports what each request shows of the server. A refusal is an answer too. */
export const noticingReach =
  (send: Send, report: (isReachable: boolean, call: string) => void): Send =>
  async (name, input, options) => {
    try {
      const response = await send(name, input, options);
      report(true, name);
      return response;
    } catch (error) {
      if (!hasCode(error, 'cancelled')) report(!hasCode(error, 'unreachable'), name);
      throw error;
    }
  };
