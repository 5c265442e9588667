import { Button, ButtonGroup } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { PRIORITIES, priorityLabel } from '../../src-shared/incidents/lifecycle.ts';
import type { PriorityCounts } from '../../src-shared/incidents/lists.ts';
import { formatNumber } from '../../src-shared/text/count.ts';
import { PriorityMark } from '../events/Marks.tsx';
import type { ClauseEditor } from '../query/clause-editor.ts';

const LABELS = PRIORITIES.map(priorityLabel);

/** `counts` are of the query without its priority, so each says what choosing it would add. */
export function PriorityChips({
  editor,
  counts,
}: {
  editor: ClauseEditor;
  counts: PriorityCounts | undefined;
}): ReactNode {
  const clause = editor.about('priority');
  const left = clause.op === 'not' && clause.of.op === 'in' ? clause.of.values : null;
  const chosen =
    clause.op === 'in' ? clause.values : LABELS.filter((label) => left && !left.includes(label));
  function toggle(label: string): void {
    const next = LABELS.filter((each) => chosen.includes(each) !== (each === label));
    editor.set('priority', next.length > 0 ? `priority:${next.join()}` : '');
  }
  return (
    <ButtonGroup role="group" variant="outlined" size="small" aria-label="Priority counts">
      {PRIORITIES.map((priority) => {
        const isChosen = chosen.includes(priorityLabel(priority));
        return (
          <Button
            key={priority}
            active={isChosen}
            aria-pressed={isChosen}
            disabled={Boolean(editor.fault)}
            title={editor.fault}
            onClick={() => toggle(priorityLabel(priority))}
          >
            <PriorityMark priority={priority} />{' '}
            <span className="figure">{counts && formatNumber(counts[`P${priority}`])}</span>
          </Button>
        );
      })}
    </ButtonGroup>
  );
}
