/** A query as a row of chips: the parts that must all hold. */
import { type Condition, joined, type Query } from './tree.ts';

export const clausesOf = (query: Query): Query[] => (query.op === 'and' ? query.of : [query]);

const conditionIn = (clause: Query): Condition | null => {
  const inner = clause.op === 'not' ? clause.of : clause;
  return 'of' in inner ? null : inner;
};

/** Whether a clause tests this field and nothing else. */
export function isAbout(clause: Query, field: string): boolean {
  const condition = conditionIn(clause);
  return condition !== null && 'field' in condition && condition.field === field;
}

/** Puts a clause where the field's first one was, and drops its others. */
export function withClause(query: Query, field: string, clause: Query | null): Query {
  const clauses = clausesOf(query);
  const first = clauses.findIndex((other) => isAbout(other, field));
  const kept = clauses.filter((other) => !isAbout(other, field));
  if (clause) kept.splice(first < 0 ? kept.length : first, 0, clause);
  return joined('and', kept);
}

export const withoutClause = (query: Query, clause: Query): Query =>
  joined(
    'and',
    clausesOf(query).filter((other) => other !== clause),
  );
