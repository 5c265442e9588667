import { z } from 'zod';
import { Id, Instant, text } from '../contract/call.ts';
import { ModuleKey } from '../events/modules.ts';

/** The id of the tree's root, which every organisation has and nobody can change. */
export const ROOT_TAG = 'root';
export const MOST_INVENTORY_TAGS = 2000;
export const DEEPEST_TAG = 10;

export const ROOT_TAG_REFUSED = 'Invalid operation for a root tag.';

export const TagName = text(100)
  .min(1, 'A tag needs a name')
  .refine((name) => !/[\p{Cc}\p{Cs}]/u.test(name), 'Must be one line of text');

export const TagDisplay = z.enum(['plain', 'info', 'good', 'warning', 'danger']);
export type TagDisplay = z.output<typeof TagDisplay>;

/** What an analyst can set. */
export const TagFields = z.object({
  name: TagName.refine((name) => !/[,;|]/.test(name), 'Must not hold , ; or |').describe(
    'What events carry and queries name',
  ),
  title: text(100).describe('Shown in place of the name, unless it is empty'),
  description: text(2000),
  menu_key: ModuleKey.nullable().describe('The one module that offers it and the tags below it'),
  is_active: z.boolean().describe('If not, it and the tags below it are no longer handed out'),
  category_type: z.enum(['label', 'category']).describe('A category only holds other tags'),
  value_type: z.enum(['multiple', 'single']).describe('How many of its children an event can have'),
  display_type: TagDisplay,
  filter_name: text(40).describe('If given, event lists have a filter for the tags below it'),
  is_for_dashboard: z.boolean(),
  is_alert_group_by: z.boolean().describe('Whether rules that group by tag gather events under it'),
});
export type TagFields = z.output<typeof TagFields>;

export const BLANK_TAG: TagFields = {
  name: '',
  title: '',
  description: '',
  menu_key: null,
  is_active: true,
  category_type: 'label',
  value_type: 'multiple',
  display_type: 'plain',
  filter_name: '',
  is_for_dashboard: false,
  is_alert_group_by: false,
};

export const TagType = z.enum(['custom', 'adopted']);
export type TagType = z.output<typeof TagType>;

export const Tag = TagFields.extend({
  id: Id,
  name: z.string(),
  tag_id: z.int().describe('Its number in the organisation'),
  es_key: z.string().describe('The name as it is compared'),
  old_key: z.array(z.string()).describe('Its earlier keys, which still match it'),
  tag_type: TagType.describe('`adopted` came from a source, on its events'),
  parent_id: Id.describe('`root` at the top of the tree'),
  parent_path: z.array(z.string()).describe('The names above it, from the top'),
  priority: z.int().describe('Its place among its siblings, from 0'),
  is_deleted: z.boolean(),
  revision: z.int(),
  created_by: z.string().nullable(),
  created_at: Instant,
  updated_by: z.string().nullable(),
  updated_at: Instant,
});
export type Tag = z.output<typeof Tag>;

export const labelOf = ({ title, name }: Pick<Tag, 'title' | 'name'>): string => title || name;
