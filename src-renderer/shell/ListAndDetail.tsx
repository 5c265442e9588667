import { Activity, type ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { useCommand } from '../commands/dispatch.ts';
import { useHost } from '../host/state.ts';
import { tellHost } from './toasts.ts';

interface Props {
  children: ReactNode;
  /** The open record, if there is one. */
  detail: ReactNode;
  /** Takes the pane while no record is open, and keeps what was chosen in it meanwhile. */
  aside?: ReactNode;
  onClose: () => void;
}

/** A list, with its open record beside it in a pane whose width is remembered. */
export function ListAndDetail({ children, detail, aside, onClose }: Props): ReactNode {
  const { detail_width } = useHost('preferences');
  useCommand('closeDetail', onClose, Boolean(detail));
  return (
    <Group
      className="list-and-detail"
      onLayoutChanged={({ detail: width }, { isUserInteraction }) => {
        if (width && isUserInteraction)
          tellHost('setPreferences', { detail_width: Math.min(Math.max(width, 10), 90) });
      }}
    >
      <Panel id="list" minSize={320} className="column">
        {children}
      </Panel>
      {(detail || aside) && (
        <>
          <Separator className="pane-separator" aria-label="Width of the open record" />
          <Panel id="detail" defaultSize={`${detail_width}%`} minSize={360} className="column">
            {detail}
            {aside && <Activity mode={detail ? 'hidden' : 'visible'}>{aside}</Activity>}
          </Panel>
        </>
      )}
    </Group>
  );
}
