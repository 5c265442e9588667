import { BUILT_IN_PORTAL, type BuiltIn, flatten } from './built-in.ts';
import { PORTAL_ROOT, type PortalChanges, type PortalEntry, type PortalKind } from './entry.ts';

/** An operator's own entry, or their departures from a built-in one. */
export interface PortalEdit {
  menu_key: string;
  /** Null for a built-in entry. */
  kind: PortalKind | null;
  changes: PortalChanges;
  revision: number;
}

const BLANK = {
  name: '',
  short_name: '',
  description: '',
  slug: null,
  es_index: null,
  visible: true,
  folds: false,
  shows_navigation: true,
  parent: PORTAL_ROOT,
  children: [],
  is_edited: false,
  revision: 0,
};

function shippedEntries(builtIn: BuiltIn): PortalEntry[] {
  return flatten(builtIn).map((it) => ({
    ...BLANK,
    menu_key: it.key,
    kind: it.kind,
    name: it.name,
    short_name: it.shortName ?? it.name,
    description: it.description,
    slug: it.page || it.kind === 'portal' ? null : it.key,
    es_index: it.source ?? null,
    folds: it.folds ?? false,
    parent: it.parent,
    is_built_in: true,
  }));
}

/**
 * Lays the edits over this release's portal. What the release has added comes after what the
 * operator has put in order, and gives way to a slug that they chose.
 */
export function resolvePortal(edits: PortalEdit[], builtIn = BUILT_IN_PORTAL): PortalEntry[] {
  const custom = edits.flatMap(({ menu_key, kind }) =>
    kind ? [{ ...BLANK, menu_key, kind, is_built_in: false }] : [],
  );
  const bases: PortalEntry[] = [...shippedEntries(builtIn), ...custom];
  const chosenSlugs = new Set(edits.map(({ changes }) => changes.slug));

  function freeSlug(slug: string, copy = 1): string {
    const candidate = copy === 1 ? slug : `${slug}-${copy}`;
    return chosenSlugs.has(candidate) ? freeSlug(slug, copy + 1) : candidate;
  }

  const entries = bases.map((base): PortalEntry => {
    const { changes = {}, revision = 0 } = edits.find((it) => it.menu_key === base.menu_key) ?? {};
    return {
      ...base,
      ...changes,
      slug: changes.slug ?? (base.slug && freeSlug(base.slug)),
      is_edited: Object.keys(changes).length > 0,
      revision,
    };
  });
  return entries.map((entry) => {
    const own = entries.filter((it) => it.parent === entry.menu_key).map((it) => it.menu_key);
    return {
      ...entry,
      children: [...new Set([...entry.children.filter((key) => own.includes(key)), ...own])],
    };
  });
}
