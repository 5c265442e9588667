import './assistant.css';
import { Button, Callout, Dialog, DialogBody, InputGroup } from '@blueprintjs/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useNavigate } from 'react-router';
import { type SpokenSearch, understand } from '../../src-shared/assistant/spoken.ts';
import { providerAdmin } from '../../src-shared/contract/permissions.ts';
import { listPath } from '../../src-shared/related/indicator.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { apiFor } from '../data/calls.ts';
import { useOrganisation, useWhyNot } from '../session/current.ts';
import { record } from './recording.ts';

interface Props {
  isSetUp: boolean;
  onClose: () => void;
}

export default function VoiceDialog({ isSetUp, onClose }: Props): ReactNode {
  return (
    <Dialog isOpen title="Voice search" icon="microphone" onClose={onClose}>
      <DialogBody className="voice-search">
        {isSetUp ? <Listener onClose={onClose} /> : <NotSetUp onClose={onClose} />}
      </DialogBody>
    </Dialog>
  );
}

function NotSetUp({ onClose }: Pick<Props, 'onClose'>): ReactNode {
  const navigate = useNavigate();
  const maySetUp = !useWhyNot(providerAdmin);
  return (
    <>
      <p>
        Voice search is not set up for this organisation. It needs an AI endpoint with a speech
        model
        {maySetUp ? '.' : ', which a provider admin can add.'}
      </p>
      {maySetUp && (
        <Button
          intent="primary"
          text="Set up an endpoint"
          onClick={() => {
            onClose();
            void navigate('/provider/assistants');
          }}
        />
      )}
    </>
  );
}

function Listener({ onClose }: Pick<Props, 'onClose'>): ReactNode {
  const { org_id } = useOrganisation();
  const [isListening, setListening] = useState(false);
  const held = useRef<AbortController>(null);
  const speech = useMutation({
    async mutationFn(released: AbortSignal) {
      const body = await record(released, () => setListening(true)).finally(() =>
        setListening(false),
      );
      if (released.reason === 'closed') return '';
      const { text } = await apiFor(org_id)('transcribeSpeech', { body });
      if (!text) throw new Error('No words were heard. Try again, nearer the microphone.');
      return text;
    },
  });
  useEffect(() => () => held.current?.abort('closed'), []);
  function press(): void {
    if (speech.isPending) return;
    held.current = new AbortController();
    speech.mutate(held.current.signal);
  }
  const release = (): void => held.current?.abort();
  return (
    <>
      <p className="muted">
        Say something like “open critical incidents assigned to me this week”. The microphone is on
        only while you hold the button. The sound goes to your provider’s AI endpoint, and Picket
        does not keep it.
      </p>
      <Button
        fill
        autoFocus
        size="large"
        icon="microphone"
        intent={isListening ? 'danger' : 'none'}
        text={isListening ? 'Listening…' : speech.isPending ? 'One moment…' : 'Hold to talk'}
        onPointerDown={press}
        onPointerUp={release}
        onPointerLeave={release}
        onKeyDown={({ key, repeat }) => key === ' ' && !repeat && press()}
        onKeyUp={({ key }) => key === ' ' && release()}
        onBlur={release}
      />
      {speech.error && (
        <Callout compact intent="danger" role="alert">
          {displayEvidence(speech.error.message)}
        </Callout>
      )}
      {speech.data && <Heard words={speech.data} onClose={onClose} />}
    </>
  );
}

function Heard({ words, onClose }: Pick<Props, 'onClose'> & { words: string }): ReactNode {
  const navigate = useNavigate();
  const [{ list, query }, setSearch] = useState<SpokenSearch>(() => understand(words));
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onClose();
        void navigate(listPath(list, query));
      }}
    >
      <p>Heard: “{displayEvidence(words)}”</p>
      <div className="row">
        <InputGroup
          fill
          autoFocus
          inputClassName="mono"
          aria-label="Query"
          placeholder={`All ${list}`}
          spellCheck={false}
          value={query}
          onValueChange={(typed) => setSearch({ list, query: typed })}
        />
        <Button type="submit" intent="primary" text={`Search ${list}`} style={{ flex: 'none' }} />
      </div>
    </form>
  );
}
