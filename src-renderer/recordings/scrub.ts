/**
 * Cuts rrweb's events down to a page's shape and words. It runs before an event is sent, to keep
 * secrets out, and again before one is replayed, because any user can upload anything.
 */
import { z } from 'zod';

const TAGS = new Set(
  `html head body div span p a button input textarea select option label form fieldset legend h1 h2 h3 h4 h5 h6
   header footer main nav aside section article ul ol li dl dt dd table thead tbody tr th td strong em b i code
   pre kbd time br hr details summary svg path`.split(/\s+/),
);

/** None of these can name an address, run a script, or hold a page's words. */
const ATTRIBUTES = new Set(
  `class role type disabled checked hidden open rows colspan width height viewBox d fill-rule clip-rule data-icon
   aria-current aria-selected rr_width rr_height rr_scrollLeft rr_scrollTop`.split(/\s+/),
);

const STYLE_FUNCTIONS =
  /\b(?:translate(?:3d|x|y)?|scale[xy]?|rotate|calc|min|max|minmax|repeat|rgba?|var)\(/gi;
const MASK = '••••••';

const hideSecrets = (text: string): string =>
  text.replace(/\b(?:[a-z]{2,12}:\/\/|pk[a-z]{1,3}_)\S+/gi, MASK);

const isSafeStyle = (name: string, value: string): boolean =>
  /^[a-z-]+$/.test(name) && /^[\w\s.,%#+*/)-]*$/.test(value.replace(STYLE_FUNCTIONS, ' '));

/** A style attribute's declarations. A later change to one of them has `false` to remove it. */
export type Styles = Record<string, string | false>;

export const stylesIn = (attribute: string): Styles =>
  Object.fromEntries(
    attribute
      .split(';')
      .map((it) => [it.split(':', 1).join().trim(), it.slice(it.indexOf(':') + 1).trim()]),
  );

const safeStyles = (styles: Styles): Styles =>
  Object.fromEntries(
    Object.entries(styles).filter(([name, value]) => isSafeStyle(name, value || '')),
  );

export const styleText = (styles: Styles): string =>
  Object.entries(styles)
    .flatMap(([name, value]) => (value ? `${name}:${value}` : []))
    .join(';');

const Style = z.union([
  z.string().transform((text) => styleText(safeStyles(stylesIn(text)))),
  z.record(z.string(), z.union([z.string(), z.literal(false)]).catch(false)).transform(safeStyles),
  z.null(),
]);
const Plain = z.union([z.string().max(20_000), z.number(), z.boolean(), z.null()]);

export type Attributes = Record<string, z.output<typeof Plain> | Styles>;

const Attributes = z.record(z.string(), z.unknown()).transform((given) => {
  const kept: Attributes = {};
  for (const [name, value] of Object.entries(given)) {
    if (name === 'style') kept.style = Style.catch(null).parse(value);
    else if (name === 'value') kept.value = value ? MASK : '';
    else if (ATTRIBUTES.has(name)) kept[name] = Plain.catch(null).parse(value);
  }
  return kept;
});

const id = z.int();
const Words = z.string().transform(hideSecrets);

export interface SafeNode {
  type: number;
  id: number;
  attributes?: Attributes;
  childNodes?: SafeNode[];
}

const Children = z.array(z.lazy(() => Node)).default([]);

const Node: z.ZodType<SafeNode> = z.discriminatedUnion('type', [
  z.object({ type: z.literal(0), id, childNodes: Children }),
  z
    .object({ type: z.literal(1), id })
    .transform((it) => ({ ...it, name: 'html', publicId: '', systemId: '' })),
  z
    .object({
      type: z.literal(2),
      id,
      tagName: z.string(),
      attributes: Attributes,
      childNodes: Children,
      isSVG: z.boolean().optional(),
    })
    // An element that is not allowed leaves an empty box, so that the ids around it still fit.
    .transform((it) =>
      TAGS.has(it.tagName) ? it : { ...it, tagName: 'div', isSVG: false, childNodes: [] },
    ),
  z.object({ type: z.literal(3), id, textContent: Words }),
  z
    .object({ type: z.literal([4, 5]), id })
    .transform((it) => ({ ...it, type: 5, textContent: '' })),
]);

const place = { id, x: z.number().optional(), y: z.number().optional() };
const Length = z.number().min(0).max(10_000);
const size = { width: Length, height: Length };

/** Changes to the page, the pointer's moves and clicks, scrolling, resizing and typing. */
const Change = z.discriminatedUnion('source', [
  z.object({
    source: z.literal(0),
    adds: z.array(z.object({ parentId: id, nextId: id.nullable(), node: Node })),
    removes: z.array(z.object({ parentId: id, id })),
    texts: z.array(z.object({ id, value: Words.nullable() })),
    attributes: z.array(z.object({ id, attributes: Attributes })),
  }),
  z.object({
    source: z.literal(1),
    positions: z.array(z.object({ ...place, timeOffset: z.number() })).min(1),
  }),
  z.object({ source: z.literal(2), type: z.int(), ...place }),
  z.object({ source: z.literal(3), ...place }),
  z.object({ source: z.literal(4), ...size }),
  z.object({
    source: z.literal(5),
    id,
    isChecked: z.boolean(),
    text: z.string().transform((text) => text && MASK),
  }),
]);

const timestamp = z.number();

/** A whole page, a change to it, or the window's size. The address is left out: it holds searches. */
const SafeEvent = z.discriminatedUnion('type', [
  z.object({
    type: z.literal(2),
    timestamp,
    data: z.object({ node: Node, initialOffset: z.object({ top: z.number(), left: z.number() }) }),
  }),
  z.object({ type: z.literal(3), timestamp, data: Change }),
  z.object({ type: z.literal(4), timestamp, data: z.object(size) }),
]);
export type SafeEvent = z.output<typeof SafeEvent>;

/** Gives the event as it may be kept, or nothing for a kind that may not. */
export const scrub = (event: unknown): SafeEvent | undefined => SafeEvent.safeParse(event).data;
