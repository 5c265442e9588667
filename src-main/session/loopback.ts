import { once } from 'node:events';
import { createServer } from 'node:http';
import { refusal } from '../../src-shared/contract/problem.ts';
import type { SessionPlatform } from '../../src-shared/session/platform.ts';
import { isSafeWebAddress, SSO_PATIENCE } from '../../src-shared/sign-in/sso.ts';

/** The loopback redirect of RFC 8252. `open` shows an address in the system's browser. */
export const visitWith =
  (open: (url: string) => Promise<void>): NonNullable<SessionPlatform['visit']> =>
  async (start, signal) => {
    const server = createServer();
    let timer: NodeJS.Timeout | undefined;
    const returned = new Promise<string>((resolve, reject) => {
      server.on('request', ({ url = '' }, response) => {
        const code = /^\/\?code=([\w-]{1,200})$/.exec(url)?.[1];
        response.writeHead(code ? 200 : 404, { 'content-type': 'text/plain', connection: 'close' });
        if (code)
          response.end('You can close this tab and go back to Picket.', () => resolve(code));
        else response.end();
      });
      signal.addEventListener('abort', () => reject(refusal('cancelled', 'Cancelled')));
      const tooLate = refusal('sso_failed', 'The browser did not come back in time. Try again.');
      timer = setTimeout(() => reject(tooLate), SSO_PATIENCE);
    });

    async function depart(): Promise<string> {
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const address = server.address();
      const url = await start(typeof address === 'object' && address ? address.port : 0);
      // The system would hand any other scheme to whichever program claims it.
      if (!isSafeWebAddress(url))
        throw refusal('sso_failed', 'The sign-in page is not a web address.');
      if (signal.aborted) return returned;
      await open(url).catch(() => {
        throw refusal(
          'sso_failed',
          'No browser could be opened. Set a default browser and try again.',
        );
      });
      return returned;
    }

    try {
      return await Promise.race([returned, depart()]);
    } finally {
      clearTimeout(timer);
      server.close();
      server.closeAllConnections();
    }
  };
