import { attachInstruction } from '@atlaskit/pragmatic-drag-and-drop-hitbox/list-item/attach-instruction';
import { extractInstruction } from '@atlaskit/pragmatic-drag-and-drop-hitbox/list-item/extract-instruction';
import {
  draggable,
  dropTargetForElements,
} from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import { Icon } from '@blueprintjs/core';
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from 'react';
import { MODULE_NAMES } from '../../src-shared/events/modules.ts';
import type { TagMove } from '../../src-shared/tags/calls.ts';
import { ROOT_TAG, type Tag } from '../../src-shared/tags/tag.ts';
import type { TagTree } from '../../src-shared/tags/tree.ts';
import { shownLabel } from './inventory.ts';
import { moveBeside, moveByKey } from './moves.ts';
import { TagChip } from './TagEditor.tsx';

interface Props {
  tree: TagTree<Tag>;
  selectedId: string;
  onSelect: (id: string) => void;
  onMove: (id: string, to: TagMove) => void;
  onAsk: (what: 'add' | 'delete') => void;
}

export function TagTreeView(props: Props): ReactNode {
  const { tree, selectedId, onSelect, onMove, onAsk } = props;
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.focus(), []);
  // The chosen tag is never out of sight, wherever it has been moved to.
  const above = new Set(tree.lineOf(selectedId).map((it) => it.parent_id));
  const isFolded = (id: string): boolean => folded.has(id) && !above.has(id);
  const shownFrom = (id: string): string[] => [
    id,
    ...(isFolded(id) ? [] : tree.childrenOf(id).flatMap((child) => shownFrom(child.id))),
  ];
  const ids = shownFrom(ROOT_TAG);

  function toggle(id: string): void {
    const next = new Set(folded);
    if (isFolded(id)) next.delete(id);
    else next.add(id);
    setFolded(next);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    const step = (by: number) => (): void =>
      onSelect(ids[ids.indexOf(selectedId) + by] ?? selectedId);
    const hasChildren = tree.childrenOf(selectedId).length > 0;
    const actions: Partial<Record<string, () => unknown>> = {
      ArrowDown: step(1),
      j: step(1),
      ArrowUp: step(-1),
      k: step(-1),
      Home: () => onSelect(ROOT_TAG),
      End: () => onSelect(ids.at(-1) ?? ROOT_TAG),
      ArrowRight: () => (isFolded(selectedId) ? toggle(selectedId) : hasChildren && step(1)()),
      ArrowLeft: () =>
        hasChildren && !isFolded(selectedId)
          ? toggle(selectedId)
          : onSelect(tree.byId(selectedId)?.parent_id ?? ROOT_TAG),
      '+': () => onAsk('add'),
      Delete: () => onAsk('delete'),
    };
    const action = actions[key];
    if (!action) return;
    event.preventDefault();
    if (!shiftKey || !key.startsWith('Arrow')) return void action();
    const to = moveByKey(tree, selectedId, key);
    if (to) onMove(selectedId, to);
  }

  return (
    <div
      ref={element}
      className="tag-tree"
      role="tree"
      aria-label="Tag inventory"
      aria-activedescendant={`tag-${selectedId}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {ids.map((id) => (
        <Row key={id} {...props} id={id} isFolded={isFolded(id)} onToggle={() => toggle(id)} />
      ))}
    </div>
  );
}

type RowProps = Props & { id: string; isFolded: boolean; onToggle: () => void };

function Row({ tree, id, selectedId, isFolded, onToggle, onSelect, onMove }: RowProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [dropMark, setDropMark] = useState('');
  const tag = tree.byId(id);
  const isSelected = id === selectedId;
  useEffect(() => {
    if (isSelected) element.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);

  const drag = useEffectEvent(
    (source: unknown, data: Record<string | symbol, unknown>, isDrop: boolean) => {
      const relation = extractInstruction(data)?.operation;
      if (typeof source !== 'string' || !relation) return;
      const to = moveBeside(tree, source, relation, id);
      const mark = tree.whyNotMove(source, to.parent_id) ? 'refused' : relation;
      setDropMark(isDrop ? '' : `drop-${mark}`);
      if (isDrop) onMove(source, to);
    },
  );
  useEffect(() => {
    const row = element.current;
    if (!row) return undefined;
    const beside = id === ROOT_TAG ? 'not-available' : 'available';
    const operations = {
      combine: 'available',
      'reorder-before': beside,
      'reorder-after': beside,
    } as const;
    const stops = [
      draggable({ element: row, getInitialData: () => ({ tagId: id }) }),
      dropTargetForElements({
        element: row,
        canDrop: ({ source }) => source.data.tagId !== id,
        getData: ({ input }) => attachInstruction({}, { element: row, input, operations }),
        onDrag: ({ source, self }) => drag(source.data.tagId, self.data, false),
        onDrop: ({ source, self }) => drag(source.data.tagId, self.data, true),
        onDragLeave: () => setDropMark(''),
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }, [id]);

  const depth = tree.lineOf(id).length;
  const hasChildren = tree.childrenOf(id).length > 0;
  const label = tag ? shownLabel(tag) : 'All tags';
  return (
    <div
      ref={element}
      id={`tag-${id}`}
      className={`row tag-row ${dropMark}`}
      style={{ paddingLeft: 6 + 18 * depth }}
      role="treeitem"
      aria-level={depth + 1}
      aria-selected={isSelected}
      aria-expanded={hasChildren ? !isFolded : undefined}
      onClick={() => onSelect(id)}
    >
      <span className="tag-fold" onClick={hasChildren ? onToggle : undefined}>
        {hasChildren && <Icon icon={isFolded ? 'chevron-right' : 'chevron-down'} size={14} />}
      </span>
      {tag?.category_type === 'label' ? (
        <TagChip name={tag.name} tag={tag} />
      ) : (
        <strong>{label}</strong>
      )}
      <span className="muted tag-notes">{tag && notesOn(tag)}</span>
    </div>
  );
}

const notesOn = (tag: Tag): string =>
  [
    !tag.is_active && 'inactive',
    tag.menu_key && MODULE_NAMES[tag.menu_key],
    tag.value_type === 'single' && 'one of',
    tag.filter_name && 'filter',
    tag.is_alert_group_by && 'groups alerts',
    tag.is_for_dashboard && 'dashboards',
  ]
    .filter(Boolean)
    .join(' · ');
