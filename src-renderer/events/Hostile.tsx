import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { displayEvidence, revealInvisible } from '../../src-shared/text/evidence.ts';
import { copyText } from '../shell/toasts.ts';

/** Hostile text as text: defanged, never a link, with hidden characters spelled out. */
export const Hostile = ({ text, plain }: { text: string; plain?: boolean }): ReactNode => (
  <bdi className={plain ? undefined : 'mono'}>{displayEvidence(text)}</bdi>
);

export function Url({ url }: { url: string }): ReactNode {
  const label = 'Copy the original URL';
  return (
    <>
      <Hostile text={url} />
      <Button
        className="inline-button"
        variant="minimal"
        size="small"
        icon="duplicate"
        aria-label={label}
        title={label}
        onClick={() => copyText(revealInvisible(url), 'the URL, not defanged')}
      />
    </>
  );
}

export const hostAndPort = ({
  host,
  port,
}: {
  host: string | null;
  port: number | null;
}): string | null =>
  host && port !== null ? `${host.includes(':') ? `[${host}]` : host}:${port}` : host;
