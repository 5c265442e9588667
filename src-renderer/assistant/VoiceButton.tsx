import { Button } from '@blueprintjs/core';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { COMMANDS } from '../../src-shared/commands/registry.ts';
import { read } from '../../src-shared/contract/permissions.ts';
import { useCommand } from '../commands/dispatch.ts';
import { useCall } from '../data/calls.ts';
import { useHasFirstPage } from '../data/first-page.ts';
import { useWhyNot } from '../session/current.ts';

const VoiceDialog = lazy(() => import('./VoiceDialog.tsx'));

/** Without an endpoint only the command is there, and it says what is missing. */
export function VoiceButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const maySearch = !useWhyNot(read('incidents'));
  const isSetUp = useCall('getAssistants', {}, { enabled: useHasFirstPage() }).data?.voice ?? false;
  useCommand('searchByVoice', () => setOpen(true), maySearch);
  return (
    <>
      {maySearch && isSetUp && (
        <Button
          variant="minimal"
          size="small"
          icon="microphone"
          aria-label={COMMANDS.searchByVoice.label}
          title={COMMANDS.searchByVoice.label}
          onClick={() => setOpen(true)}
        />
      )}
      <Suspense>
        {isOpen && <VoiceDialog isSetUp={isSetUp} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  );
}
