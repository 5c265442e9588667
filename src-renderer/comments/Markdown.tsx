import { type ReactNode, useMemo } from 'react';
import renderMarkdown, { type ExtraProps } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { splitAtMentions } from '../../src-shared/comments/mentions.ts';
import { displayEvidence, refang } from '../../src-shared/text/evidence.ts';
import { isTooIntricate } from './intricacy.ts';

type Element = NonNullable<ExtraProps['node']>;
type Content = Element['children'][number];

const DEEPEST = 30;

const text = (value: string): Content => ({ type: 'text', value });
const element = (tagName: string, children: Content[], className?: string): Content => ({
  type: 'element',
  tagName,
  properties: className ? { className: [className] } : {},
  children,
});

const textOf = (node: Content): string =>
  node.type === 'element' ? node.children.map(textOf).join('') : node.value;

/** A link or an image becomes its words, and then where it leads, defanged. */
function spelledOut(words: Content[], target: unknown): Content[] {
  const url = typeof target === 'string' && !target.startsWith('#') ? target : '';
  const said = refang(words.map(textOf).join(''));
  if (!url || url === `mailto:${said}`) return words;
  const isBare = said === '' || [said, `http://${said}`, encodeURI(said)].includes(url);
  const address = element('span', [text(displayEvidence(url))], 'mono');
  return isBare ? [address] : [...words, text(' ('), address, text(')')];
}

/** Leaves nothing that leads anywhere or loads anything. Raw HTML is text like any other. */
function disarm(node: Content, names: string[], depth: number): Content[] {
  if (depth > DEEPEST) throw new RangeError('Nested too deeply');
  if (node.type !== 'element') {
    return splitAtMentions(node.value, names).map((part, at) =>
      at % 2 ? element('span', [text(`@${part}`)], 'mention') : text(displayEvidence(part)),
    );
  }
  const { tagName, properties } = node;
  const children = node.children.flatMap((child) => disarm(child, names, depth + 1));
  if (tagName === 'a') return spelledOut(children, properties.href);
  if (tagName === 'img')
    return spelledOut(
      [text(displayEvidence(`Image: ${String(properties.alt ?? '')}`))],
      properties.src,
    );
  if (tagName === 'input') return [text(properties.checked ? '☑' : '☐')];
  // The page's own outline is not a comment's to change.
  if (/^h\d$/.test(tagName)) return [element('p', [element('strong', children)])];
  return [{ ...node, children }];
}

export default function Markdown({
  source,
  mentions,
}: {
  source: string;
  mentions: string[];
}): ReactNode {
  return useMemo(() => {
    const disarmAll =
      () =>
      (root: { children: Content[] }): void => {
        root.children = root.children.flatMap((child) => disarm(child, mentions, 0));
      };
    try {
      if (isTooIntricate(source)) throw new RangeError('Too intricate');
      return renderMarkdown({
        children: source,
        remarkPlugins: [remarkGfm],
        rehypePlugins: [disarmAll],
      });
    } catch {
      return <p className="comment-plain">{displayEvidence(source)}</p>;
    }
  }, [source, mentions]);
}
