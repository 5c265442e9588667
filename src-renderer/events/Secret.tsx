import { AnchorButton } from '@blueprintjs/core';
import { type ReactNode, useEffect, useState } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import { MASK, SECRET_NAMES, type SecretKind } from '../../src-shared/events/credentials.ts';
import { displayEvidence, revealInvisible } from '../../src-shared/text/evidence.ts';
import { MINUTE } from '../../src-shared/time/clock.ts';
import { apiFor } from '../data/calls.ts';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { toastError } from '../shell/toasts.ts';

const SHOWN_FOR = 5 * MINUTE;

/** Masked until it is asked for. Its text is held here alone, and never in a cache. */
export function Secret({ id, kind }: { id: string; kind: SecretKind }): ReactNode {
  const { org_id } = useOrganisation();
  const whyNot = useWhyNot(write('secrets'));
  const [text, setText] = useState<string>();
  const [isAsking, setAsking] = useState(false);
  useEffect(() => {
    const timer = text === undefined ? undefined : setTimeout(() => setText(undefined), SHOWN_FOR);
    return () => clearTimeout(timer);
  }, [text]);

  function reveal(): void {
    setAsking(true);
    apiFor(org_id)('revealSecret', { params: { id }, body: { kind } })
      .then((reply) => setText(reply.text))
      .catch((error: unknown) => toastError('Failed to reveal it', error))
      .finally(() => setAsking(false));
  }

  const name = SECRET_NAMES[kind];
  const action = text === undefined ? 'Reveal' : 'Hide';
  return (
    <div className="event-secret">
      <div className="row">
        <span className="muted">{name}</span>
        <span className="mono grow">{text === undefined && MASK}</span>
        <AnchorButton
          size="small"
          variant="outlined"
          icon={text === undefined ? 'eye-open' : 'eye-off'}
          text={action}
          aria-label={`${action} ${name.toLowerCase()}`}
          title={whyNot ?? 'Each time that it is revealed is recorded'}
          disabled={Boolean(whyNot)}
          loading={isAsking}
          onClick={text === undefined ? reveal : () => setText(undefined)}
        />
      </div>
      {text !== undefined && (
        <pre className="mono" tabIndex={0} data-private>
          {kind === 'raw_data' ? displayEvidence(text) : revealInvisible(text)}
        </pre>
      )}
    </div>
  );
}
