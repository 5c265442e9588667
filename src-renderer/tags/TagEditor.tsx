import './tags.css';
import { Icon, type Intent, Tag as Chip } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { ModuleKey } from '../../src-shared/events/modules.ts';
import {
  labelOf,
  ROOT_TAG,
  type Tag,
  type TagDisplay,
  TagName,
} from '../../src-shared/tags/tag.ts';
import { displayEvidence } from '../../src-shared/text/evidence.ts';
import { fold } from '../../src-shared/text/fold.ts';
import { Picker } from '../forms/Picker.tsx';
import { useTagTree } from './inventory.ts';

const INTENTS: Record<TagDisplay, Intent> = {
  plain: 'none',
  info: 'primary',
  good: 'success',
  warning: 'warning',
  danger: 'danger',
};

/** A tag as the inventory shows it, or as its text if it is not there. */
export const TagChip = ({
  name,
  tag,
  onRemove,
}: {
  name: string;
  tag: Tag | undefined;
  onRemove?: (() => void) | undefined;
}): ReactNode => (
  <Chip
    minimal
    intent={INTENTS[tag?.display_type ?? 'plain']}
    htmlTitle={tag?.description}
    onRemove={onRemove}
  >
    {displayEvidence(tag ? labelOf(tag) : name)}
  </Chip>
);

interface Props {
  tags: string[];
  module?: ModuleKey;
  onChange: (change: { add_tags?: string[]; remove_tags?: string[] }) => void;
  disabledBecause?: string | undefined;
  isOpen?: boolean;
  onToggle?: (isOpen: boolean) => void;
}

/** A record's tags, and a list to type into that adds or removes one. */
export function TagEditor({ tags, module, onChange, ...picker }: Props): ReactNode {
  const tree = useTagTree();
  const keyOf = (name: string): string => tree.named(name)?.es_key ?? fold(name);
  const held = new Set(tags.map(keyOf));
  const offered = tree
    .under(ROOT_TAG)
    .filter((tag) => !held.has(tag.es_key) && !tree.whyNotOffered(tag.name, module))
    .map((tag) => {
      const path = tree.lineOf(tag.id).map(labelOf).join(' › ');
      const isNamed = fold(path).includes(tag.es_key);
      return { value: tag.name, label: displayEvidence(isNamed ? path : `${path} (${tag.name})`) };
    });
  return (
    <div className="row wrap" role="group" aria-label="Tags">
      {tags.map((name) => (
        <TagChip
          key={name}
          name={name}
          tag={tree.named(name)}
          onRemove={picker.disabledBecause ? undefined : () => onChange({ remove_tags: [name] })}
        />
      ))}
      <Picker<string>
        {...picker}
        name="Change tags"
        choices={[
          ...offered,
          ...tags.map((value) => ({ value, label: `Remove ${displayEvidence(value)}` })),
        ]}
        selected=""
        create={(typed) =>
          TagName.safeParse(typed).success && !tree.named(typed) && !held.has(keyOf(typed))
            ? { value: typed, label: `New tag “${typed}”` }
            : undefined
        }
        onPick={(name) =>
          onChange(tags.includes(name) ? { remove_tags: [name] } : { add_tags: [name] })
        }
      >
        <Icon icon="tag" size={12} className="muted centred" /> Tag
      </Picker>
    </div>
  );
}
