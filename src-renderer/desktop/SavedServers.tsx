import type { ReactNode } from 'react';
import { ask } from '../host/bridge.ts';
import { useHost } from '../host/state.ts';
import { toastError } from '../shell/toasts.ts';
import { Way } from '../workspace/Way.tsx';

/** The servers that the app knows and is not using, for someone who is not signed in. */
export function SavedServers(): ReactNode {
  const teamUrl = useHost('team_url');
  const others = useHost('desktop')?.profiles.filter(({ url }) => url !== teamUrl);
  const choose = (url: string | null): void =>
    void ask('chooseServer', { url }).catch((error: unknown) =>
      toastError('Could not switch', error),
    );
  return (
    <>
      {teamUrl && (
        <Way
          icon="desktop"
          name="Use the local workspace"
          detail="The one on this computer."
          onClick={() => choose(null)}
        />
      )}
      {others?.map(({ name, url }) => (
        <Way key={url} icon="cloud" name={`Use ${name}`} detail={url} onClick={() => choose(url)} />
      ))}
    </>
  );
}
