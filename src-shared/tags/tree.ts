import type { ModuleKey } from '../events/modules.ts';
import { fold } from '../text/fold.ts';
import { DEEPEST_TAG, ROOT_TAG, ROOT_TAG_REFUSED, type Tag } from './tag.ts';

export type TagNode = Omit<
  Tag,
  'parent_path' | 'created_by' | 'created_at' | 'updated_by' | 'updated_at'
>;

/** An organisation's tags. The server and the screens ask it the same questions. */
export class TagTree<Node extends TagNode = TagNode> {
  readonly #byId = new Map<string, Node>();
  readonly #byKey = new Map<string, Node>();
  readonly #children = new Map<string, Node[]>();

  constructor(nodes: Node[]) {
    for (const node of nodes.toSorted((one, other) => one.priority - other.priority)) {
      this.#byId.set(node.id, node);
      for (const key of keysOf(node)) this.#byKey.set(key, node);
      const siblings = this.#children.get(node.parent_id);
      if (siblings) siblings.push(node);
      else this.#children.set(node.parent_id, [node]);
    }
  }

  byId(id: string): Node | undefined {
    return this.#byId.get(id);
  }

  named(name: string): Node | undefined {
    return this.#byKey.get(fold(name));
  }

  childrenOf(id: string): Node[] {
    return this.#children.get(id) ?? [];
  }

  /** Every tag under one, in the order shown. */
  under(id: string): Node[] {
    return this.childrenOf(id).flatMap((child) => [child, ...this.under(child.id)]);
  }

  /** A tag and those above it, from the top. */
  lineOf(id: string): Node[] {
    const node = this.byId(id);
    return node ? [...this.lineOf(node.parent_id), node] : [];
  }

  /** The folded tags that are these or their descendants, earlier names included. */
  keysBelow(names: string[]): string[] {
    const keys = names.flatMap((name) => {
      const node = this.named(name);
      return node ? [node, ...this.under(node.id)].flatMap(keysOf) : [fold(name)];
    });
    return [...new Set(keys)];
  }

  /** Why a tag cannot be put on an event by hand. One outside the inventory can. */
  whyNotOffered(name: string, module?: ModuleKey): string | undefined {
    const node = this.named(name);
    if (!node) return undefined;
    const line = this.lineOf(node.id);
    if (node.category_type === 'category') {
      return `"${node.name}" is a category. Choose one of the tags in it.`;
    }
    if (line.some((it) => !it.is_active)) return `The tag "${node.name}" is no longer active.`;
    const isElsewhere = module && line.some((it) => it.menu_key && it.menu_key !== module);
    return isElsewhere ? `The tag "${node.name}" is for another module.` : undefined;
  }

  /** A record's tags after a change. Under a parent that allows one, a new tag replaces the old. */
  retag(tags: string[], add: string[] = [], remove: string[] = []): string[] {
    const keyOf = (name: string): string => this.named(name)?.es_key ?? fold(name);
    const removed = new Set(remove.map(keyOf));
    let result = tags.filter((tag) => !removed.has(keyOf(tag)));
    for (const name of add) {
      if (result.some((tag) => keyOf(tag) === keyOf(name))) continue;
      const node = this.named(name);
      const parent = node && this.byId(node.parent_id);
      if (parent?.value_type === 'single') {
        result = result.filter((tag) => this.named(tag)?.parent_id !== parent.id);
      }
      result.push(node?.name ?? name);
    }
    return result;
  }

  whyNotMove(id: string, parentId: string): string | undefined {
    if (id === ROOT_TAG) return `${ROOT_TAG_REFUSED} It cannot be moved.`;
    const line = this.lineOf(parentId);
    if (line.some((it) => it.id === id)) {
      return 'Invalid drop. A tag cannot go inside itself or one of its own tags.';
    }
    return line.length + this.#heightOf(id) > DEEPEST_TAG
      ? `Invalid drop. The tree is at most ${DEEPEST_TAG} tags deep.`
      : undefined;
  }

  #heightOf(id: string): number {
    return 1 + Math.max(0, ...this.childrenOf(id).map((child) => this.#heightOf(child.id)));
  }
}

const keysOf = ({ es_key, old_key }: TagNode): string[] => [es_key, ...old_key];
