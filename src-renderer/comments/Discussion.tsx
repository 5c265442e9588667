import type { ReactNode } from 'react';
import { write } from '../../src-shared/contract/permissions.ts';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import { useCommand } from '../commands/dispatch.ts';
import { Activity } from '../incidents/Activity.tsx';
import { CommentBox } from '../incidents/CommentBox.tsx';
import { useRequest } from '../incidents/requests.ts';
import { useWhyNot } from '../session/current.ts';

interface Props {
  kind: 'takedown' | 'purchase';
  id: string;
  name: string;
  module: ModuleKey;
}

/** The end of a takedown's or a purchase's pane: its comments, and the box for another. */
export function Discussion(props: Props): ReactNode {
  const { kind, id, module } = props;
  const [, request] = useRequest(id);
  useCommand('comment', () => request('comment'), !useWhyNot(write(`${kind}s`), write(module)));
  return (
    <>
      <Activity kind={kind} id={id} />
      <CommentBox {...props} />
    </>
  );
}
