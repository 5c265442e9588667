import { z } from 'zod';
import { text } from '../contract/call.ts';
import { ModuleKey } from '../events/modules.ts';
import { isRecordId } from '../shell/routes.ts';

/** The portal holds applications, they hold modules, and those hold menus, which are pages. */
export const PortalKind = z.enum(['portal', 'application', 'module', 'menu']);
export type PortalKind = z.output<typeof PortalKind>;

export const PORTAL_ROOT = 'portal';
export const MOST_PORTAL_ENTRIES = 300;

/** No built-in key starts with this, so no release can take an operator's. */
export const CUSTOM_PREFIX = 'custom-';

const Word = z
  .string()
  .trim()
  .max(40, 'At most 40 characters')
  .regex(/^[a-z\d]+(-[a-z\d]+)*$/, 'Use lower-case letters and digits, with hyphens between');

export const PortalKey = Word;

/** What an operator can set. */
export const PortalFields = z.object({
  name: text(60).min(1, 'Name Required'),
  short_name: text(24).min(1, 'Short name required').describe('What the navigation shows'),
  description: text(300),
  slug: Word.refine((slug) => !isRecordId(slug), "This would be taken for a record's id"),
  es_index: ModuleKey.describe('The key of the event source behind a menu'),
  visible: z.boolean().describe('Hiding is not a permission: the address still works'),
  folds: z.boolean().describe("Whether a module's menus fold away under its name"),
  shows_navigation: z.boolean().describe("Whether the navigation stands beside a menu's page"),
  parent: PortalKey,
  children: z
    .array(PortalKey)
    .max(MOST_PORTAL_ENTRIES)
    .describe('Its modules, menus or child nodes, in order. One from elsewhere is moved here.'),
});
export type PortalFields = z.output<typeof PortalFields>;

export const PortalChanges = PortalFields.partial();
export type PortalChanges = z.output<typeof PortalChanges>;

export const NewPortalEntry = PortalChanges.omit({ children: true }).extend({
  ...PortalFields.pick({ name: true, short_name: true, slug: true, parent: true }).shape,
  kind: PortalKind.exclude(['portal']),
  menu_key: PortalKey.startsWith(CUSTOM_PREFIX, `Start it with ${CUSTOM_PREFIX}`),
});
export type NewPortalEntry = z.output<typeof NewPortalEntry>;

export const PortalEntry = z.object({
  menu_key: z.string(),
  kind: PortalKind,
  name: z.string(),
  short_name: z.string(),
  description: z.string(),
  slug: z.string().nullable().describe('Null for a page whose address is fixed'),
  es_index: z.string().nullable(),
  visible: z.boolean(),
  folds: z.boolean(),
  shows_navigation: z.boolean().default(true),
  parent: z.string().nullable(),
  children: z.array(z.string()),
  is_built_in: z.boolean(),
  is_edited: z.boolean(),
  revision: z.int(),
});
export type PortalEntry = z.output<typeof PortalEntry>;

/** Why one entry cannot stand directly under another, if it cannot. */
export function whyNotUnder(
  child: Pick<PortalEntry, 'menu_key' | 'kind' | 'name' | 'children'>,
  parent: PortalEntry,
  entries: PortalEntry[],
): string | null {
  if (child.kind !== 'menu' || parent.kind !== 'menu') {
    const fits =
      PortalKind.options.indexOf(child.kind) === PortalKind.options.indexOf(parent.kind) + 1;
    return fits
      ? null
      : `The ${child.kind} ${child.name} cannot go in the ${parent.kind} ${parent.name}.`;
  }
  if (child.menu_key === parent.menu_key) return 'A menu cannot be its own child node.';
  const isNested = entries.some((it) => it.menu_key === parent.parent && it.kind === 'menu');
  return isNested || child.children.length > 0 ? 'Child nodes go only one level deep.' : null;
}
