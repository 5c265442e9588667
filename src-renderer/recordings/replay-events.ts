import { z } from 'zod';
import {
  type Attributes,
  type SafeEvent,
  type SafeNode,
  scrub,
  type Styles,
  stylesIn,
  styleText,
} from './scrub.ts';

/** The content policy forbids style attributes, so styles travel in this one and a script sets them. */
export const STYLE_CARRIER = 'data-style';

/** The events of a recording's parts, fit to replay. It throws if the parts are not JSON lists. */
export function eventsToReplay(parts: { events: string }[]): SafeEvent[] {
  const events = parts
    .flatMap((part) => z.array(z.unknown()).parse(JSON.parse(part.events)))
    .flatMap((event) => scrub(event) ?? []);
  const stylesById = new Map<number, Styles>();

  function carryStyle({ id, attributes }: { id: number; attributes?: Attributes }): void {
    if (attributes?.style === undefined) return;
    const { style } = attributes;
    const isChange = style !== null && typeof style === 'object';
    const styles = isChange ? { ...stylesById.get(id), ...style } : stylesIn(String(style ?? ''));
    stylesById.set(id, styles);
    attributes[STYLE_CARRIER] = styleText(styles);
    delete attributes.style;
  }
  function carryStyles(node: SafeNode): void {
    stylesById.delete(node.id);
    carryStyle(node);
    node.childNodes?.forEach(carryStyles);
  }

  for (const event of events) {
    if (event.type === 2) carryStyles(event.data.node);
    if (event.type !== 3 || event.data.source !== 0) continue;
    for (const { node } of event.data.adds) carryStyles(node);
    event.data.attributes.forEach(carryStyle);
  }
  return events;
}
