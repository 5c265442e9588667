import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Tag } from '../../src-shared/tags/tag.ts';
import { count, formatNumber } from '../../src-shared/text/count.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall, useWrite } from '../data/calls.ts';
import { toastError } from '../shell/toasts.ts';
import { shownLabel } from './inventory.ts';

interface Props {
  /** Where an adopted tag goes: under this one, or else at the top. */
  parent: Tag | undefined;
  disabledBecause: string | undefined;
}

/** The tags that sources have put on events and that the tree lacks. */
export function LooseTags({ parent, disabledBecause }: Props): ReactNode {
  const tags = useCall('listLooseTags', {}).data?.tags ?? [];
  const adoption = useWrite('adoptTag');
  if (tags.length === 0) return null;
  const adopt = (name: string): void =>
    void adoption
      .mutateAsync({ body: { name, parent_id: parent?.id } })
      .catch((error: unknown) => toastError('Failed to add the tag', error));
  return (
    <section className="tags-loose" aria-label="Not in the tree">
      <h2 className="label">On recent events, but not in the tree</h2>
      <p className="muted">
        Choose one to adopt it into {parent ? shownLabel(parent) : 'All tags'}.
      </p>
      <div className="row wrap">
        {tags.map(({ name, events }) => (
          <Button
            key={name}
            size="small"
            variant="outlined"

            title={disabledBecause ?? `On ${count(events, 'recent event')}`}
            disabled={Boolean(disabledBecause)}
            onClick={() => adopt(name)}
          >
            <span className="visually-hidden">Adopt</span> {displayEvidence(name)}{' '}
            <span className="muted figure">{formatNumber(events)}</span>
          </Button>
        ))}
      </div>
    </section>
  );
}
