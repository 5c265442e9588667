import { FormGroup, InputGroup } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useId, useState } from 'react';
import { read } from '../../src-shared/contract/permissions.ts';
import { TagTree } from '../../src-shared/tags/tree.ts';
import { callQuery } from '../data/calls.ts';
import { DecisionDialog } from '../incidents/DecisionDialog.tsx';
import { useWhyNot } from '../session/current.ts';
import type { Asking } from './SelectionBar.tsx';

const namesIn = (typed: string): string[] =>
  typed
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);

export function TagDialog({
  those,
  orgId,
  onSubmit,
  ...asking
}: Asking<never> & { those: string; orgId: string }): ReactNode {
  const id = useId();
  const [typed, setTyped] = useState({ Add: '', Remove: '' });
  const enabled = !useWhyNot(read('events'));
  const tags =
    useQuery({ ...callQuery(orgId, 'listTags', { query: {} }), enabled }).data?.tags ?? [];
  const tree = new TagTree(tags);

  async function submit(comment: string | undefined): Promise<boolean> {
    const [add_tags, remove_tags] = [namesIn(typed.Add), namesIn(typed.Remove)];
    if (add_tags.length + remove_tags.length === 0)
      throw new Error('Name a tag to add or to remove.');
    return onSubmit({ add_tags, remove_tags, comment });
  }

  return (
    <DecisionDialog {...asking} hasFields title={`Tag ${those}`} action="Apply" onSubmit={submit}>
      <div className="side-by-side">
        {(['Add', 'Remove'] as const).map((verb) => (
          <FormGroup key={verb} label={verb} labelFor={id + verb}>
            <InputGroup
              id={id + verb}
              list={id}
              autoFocus={verb === 'Add'}
              autoComplete="off"
              placeholder="Tags, with commas between"
              value={typed[verb]}
              onValueChange={(value) => setTyped({ ...typed, [verb]: value })}
            />
          </FormGroup>
        ))}
      </div>
      <datalist id={id}>
        {tags
          .filter(({ name }) => !tree.whyNotOffered(name))
          .map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
      </datalist>
    </DecisionDialog>
  );
}
