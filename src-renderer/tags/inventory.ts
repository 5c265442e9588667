import { useMemo } from 'react';
import { read } from '../../src-shared/contract/permissions.ts';
import type { Tag } from '../../src-shared/tags/tag.ts';
import { TagTree } from '../../src-shared/tags/tree.ts';
import { useCall } from '../data/calls.ts';
import { useWhyNot } from '../session/current.ts';

/** Empty until it has loaded, and for someone who may not read it. */
export function useTagTree(): TagTree<Tag> {
  const enabled = !useWhyNot(read('events'));
  const tags = useCall('listTags', { query: {} }, { enabled }).data?.tags;
  return useMemo(() => new TagTree(tags ?? []), [tags]);
}
