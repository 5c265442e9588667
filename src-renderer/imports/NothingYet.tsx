import { AnchorButton, NonIdealState } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import { runCommand } from '../commands/dispatch.ts';
import { useWhyNot } from '../session/current.ts';

export function ImportButton({ size }: { size?: 'small' }): ReactNode {
  const readOnlyReason = useWhyNot(write('imports'));
  return (
    <AnchorButton
      intent="primary"
      size={size}
      icon="import"
      text="Import a file…"
      disabled={readOnlyReason !== undefined}
      title={readOnlyReason}
      onClick={() => runCommand('importFile')}
    />
  );
}

/** An empty list that a file would fill. */
export function NothingYet({ title }: { title: string }): ReactNode {
  return (
    <NonIdealState
      icon="inbox"
      title={title}
      description="Drop a nuclei file, an nmap XML file or a CSV of events anywhere in this window. Low, medium and high findings become incidents."
      action={<ImportButton />}
    />
  );
}
