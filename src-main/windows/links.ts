import { app, dialog } from 'electron';
import { messageOf } from '../../src-shared/contract/errors.ts';
import { refusal } from '../../src-shared/contract/problem.ts';
import { LINK_SCHEME, parseAppLink } from '../../src-shared/host/links.ts';
import type { HostState } from '../../src-shared/host/state.ts';
import { registerLinkScheme } from './scheme.ts';

export interface LinkTarget {
  state: () => HostState;
  chooseServer: (url: string | null) => Promise<void>;
  open: (route: string) => void;
}

const linkAmong = (args: string[]): string | undefined =>
  args.find((arg) => arg.toLowerCase().startsWith(`${LINK_SCHEME}:`));

/**
 * Listens for `picket://` links from before the app is ready, since macOS sends the one that
 * started it then. Gives the function that names where they go, and opens the one that waits.
 */
export function listenForLinks(): (target: LinkTarget) => void {
  let waiting = linkAmong(process.argv);
  let target: LinkTarget | undefined;
  let isAsking = false;

  function receive(link: string | undefined): void {
    if (!target) waiting = link ?? waiting;
    if (!link || !target || isAsking) return;
    isAsking = true;
    void follow(link, target)
      .catch((error: unknown) =>
        dialog.showMessageBox({
          type: 'warning',
          title: 'Picket',
          message: 'The link was not opened',
          detail: messageOf(error),
        }),
      )
      .finally(() => (isAsking = false));
  }

  app.on('second-instance', (_event, args) => receive(linkAmong(args)));
  app.on('open-url', (event, link) => {
    event.preventDefault();
    receive(link);
  });

  return (ready) => {
    target = ready;
    registerLinkScheme().catch((error: unknown) =>
      console.error(`Could not register links: ${messageOf(error)}`),
    );
    receive(waiting);
  };
}

/** A link never adds a server or makes the app contact one, and switches only if the user agrees. */
async function follow(link: string, { state, chooseServer, open }: LinkTarget): Promise<void> {
  const { server, route } = parseAppLink(link);
  if (server !== state().team_url) {
    const profile = state().desktop?.profiles.find(({ url }) => url === server);
    if (server && !profile) {
      const advice = 'If you trust it, add it under Settings, Desktop app.';
      throw refusal(
        'forbidden',
        `It is for ${server}, which is not one of your servers. ${advice}`,
      );
    }
    const { response } = await dialog.showMessageBox({
      type: 'question',
      title: 'Picket',
      message: `Switch to ${profile ? `${profile.name} (${profile.url})` : 'the local workspace'}?`,
      detail: 'The link is for that server. Your windows here come back when you return.',
      buttons: ['Switch and open', 'Cancel'],
      defaultId: 1,
      cancelId: 1,
      noLink: true,
    });
    if (response !== 0) return;
    await chooseServer(server);
  }
  open(route);
}
