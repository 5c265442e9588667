import { z } from 'zod';
import { ById, defineCall, Done, Id } from '../contract/call.ts';
import { Revision, Switch } from '../contract/fields.ts';
import { read, write } from '../contract/permissions.ts';
import { ROOT_TAG, Tag, TagFields } from './tag.ts';

/** How many of the latest events are looked through for tags that the inventory lacks. */
export const RECENT_EVENTS = 5000;

const parent_id = Id.default(ROOT_TAG).describe('`root` for the top of the tree');

export const NewTag = TagFields.partial().required({ name: true }).extend({ parent_id });
export type NewTag = z.output<typeof NewTag>;

export const TagEdit = z.strictObject({ ...TagFields.partial().shape, revision: Revision });
export type TagEdit = z.output<typeof TagEdit>;

export const TagMove = z.object({
  parent_id,
  before_id: Id.nullable().default(null).describe('The sibling that it goes before; null for last'),
});
export type TagMove = z.output<typeof TagMove>;

export const tagCalls = {
  listTags: defineCall({
    summary: 'The whole tag inventory, in the order of its tree',
    method: 'GET',
    path: '/api/v2/tags',
    permission: read('events'),
    query: z.object({
      is_for_dashboard: Switch.optional(),
      is_deleted: Switch.optional().describe('True lists the deleted tags instead'),
    }),
    reply: z.object({ tags: z.array(Tag) }),
  }),
  listLooseTags: defineCall({
    summary: 'Tags on the latest 5,000 events that are not in the inventory, the commonest first',
    method: 'GET',
    path: '/api/v2/tags/loose',
    permission: read('events'),
    reply: z.object({ tags: z.array(z.object({ name: z.string(), events: z.int() })) }),
  }),
  addTag: defineCall({
    summary: 'Add a tag to the inventory',
    method: 'POST',
    path: '/api/v2/tags',
    permission: write('events'),
    body: NewTag,
    reply: Tag,
  }),
  adoptTag: defineCall({
    summary: 'Put a tag that events already carry into the inventory',
    method: 'POST',
    path: '/api/v2/tags/adopt',
    permission: write('events'),
    body: z.object({ name: Tag.shape.title.min(1), parent_id }),
    reply: Tag,
  }),
  editTag: defineCall({
    summary: 'Change a tag. Events that carry an earlier name still match it',
    method: 'PATCH',
    path: '/api/v2/tags/{id}',
    permission: write('events'),
    params: ById,
    body: TagEdit,
    reply: Tag,
  }),
  moveTag: defineCall({
    summary: 'Move a tag, with those below it',
    method: 'POST',
    path: '/api/v2/tags/{id}/move',
    permission: write('events'),
    params: ById,
    body: TagMove,
    reply: Done,
  }),
  deleteTag: defineCall({
    summary: 'Take a tag and those below it out of the inventory. Events keep them',
    method: 'DELETE',
    path: '/api/v2/tags/{id}',
    permission: write('events'),
    params: ById,
    reply: Done,
  }),
};
