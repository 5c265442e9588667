import type { TagMove } from '../../src-shared/tags/calls.ts';
import { ROOT_TAG } from '../../src-shared/tags/tag.ts';
import type { TagTree } from '../../src-shared/tags/tree.ts';

export type Relation = 'reorder-before' | 'reorder-after' | 'combine';

/** Where a tag goes when it is put before, after or inside another. */
export function moveBeside(
  tree: TagTree,
  id: string,
  relation: Relation,
  targetId: string,
): TagMove {
  const target = tree.byId(targetId);
  if (relation === 'combine' || !target) return { parent_id: targetId, before_id: null };
  const siblings = tree.childrenOf(target.parent_id).filter((it) => it.id !== id);
  const next = relation === 'reorder-before' ? target : siblings[siblings.indexOf(target) + 1];
  return { parent_id: target.parent_id, before_id: next?.id ?? null };
}

/** Up and down among its siblings, right into the one above, left out of its parent. */
export function moveByKey(tree: TagTree, id: string, key: string): TagMove | undefined {
  const tag = tree.byId(id);
  if (!tag) return { parent_id: ROOT_TAG, before_id: null };
  const siblings = tree.childrenOf(tag.parent_id);
  const at = siblings.indexOf(tag);
  const ways: Record<string, [Relation, { id: string } | undefined]> = {
    ArrowUp: ['reorder-before', siblings[at - 1]],
    ArrowDown: ['reorder-after', siblings[at + 1]],
    ArrowRight: ['combine', siblings[at - 1]],
    ArrowLeft: ['reorder-after', tree.byId(tag.parent_id)],
  };
  const [relation, target] = ways[key] ?? [];
  return relation && target && moveBeside(tree, id, relation, target.id);
}
