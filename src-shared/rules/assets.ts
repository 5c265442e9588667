/** A rule's chosen assets are one condition of its filter, `asset:one,other`. */
import { conditionsOf, joined, type Query } from '../query/tree.ts';

export const MOST_RULE_ASSETS = 100;
export const TOO_MANY_ASSETS = `A maximum of ${MOST_RULE_ASSETS} assets can be selected`;

const partsOf = (query: Query): Query[] => (query.op === 'and' ? query.of : [query]);
const valuesOf = (part: Query): string[] =>
  part.op === 'in' && part.field === 'asset' ? part.values : [];
const choiceIn = (query: Query): Query | undefined =>
  partsOf(query).find((part) => valuesOf(part).length > 0);

export const countAssetsIn = (query: Query): number =>
  new Set(conditionsOf(query).flatMap(valuesOf)).size;

/** Those that the whole filter is limited to, and not those named under a NOT or an OR. */
export const chosenAssets = (query: Query): string[] => valuesOf(choiceIn(query) ?? query);

export function withChosenAssets(query: Query, values: string[]): Query {
  const old = choiceIn(query);
  const rest = partsOf(query).filter((part) => part !== old);
  return joined('and', values.length > 0 ? [...rest, { op: 'in', field: 'asset', values }] : rest);
}
