import { useMemo } from 'react';
import { read } from '../../src-shared/contract/permissions.ts';
import { labelOf, type Tag } from '../../src-shared/tags/tag.ts';
import { TagTree } from '../../src-shared/tags/tree.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { useCall } from '../data/calls.ts';
import { useWhyNot } from '../session/current.ts';

/** A tag may have been adopted from a source, so its name is evidence. */
export const shownLabel = (tag: Tag): string => displayEvidence(labelOf(tag));

/** Empty until it has loaded, and for someone who may not read it. */
export function useTagTree(): TagTree<Tag> {
  const enabled = !useWhyNot(read('events'));
  const tags = useCall('listTags', { query: {} }, { enabled }).data?.tags;
  return useMemo(() => new TagTree(tags ?? []), [tags]);
}
