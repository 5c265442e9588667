import { clausesOf, isAbout, withClause, withoutClause } from '../../src-shared/query/clauses.ts';
import type { Subject } from '../../src-shared/query/fields.ts';
import { parseQuery, QueryFault, tryParse } from '../../src-shared/query/parse.ts';
import { printQuery } from '../../src-shared/query/print.ts';
import { EVERYTHING, joined, type Query } from '../../src-shared/query/tree.ts';
import type { ListView } from '../grid/list-view.ts';

export interface ClauseEditor {
  clauses: Query[];
  /** What the query says about one field. */
  about: (field: string) => Query;
  /** The query's text with another clause for a field; the empty text is none. */
  textWith: (field: string, clause: string) => string;
  set: (field: string, clause: string) => void;
  remove: (clause: Query) => void;
  /** Why chips cannot edit it. */
  fault: string | undefined;
}

/** Edits the query in a list's route, one clause at a time. */
export function editorOf(subject: Subject, view: ListView): ClauseEditor {
  const { q } = view.params;
  const parsed = tryParse(q, subject);
  const isFaulty = parsed instanceof QueryFault;
  const query = isFaulty ? EVERYTHING : parsed;
  const clauses = clausesOf(query);
  const textWith = (field: string, clause: string): string =>
    isFaulty
      ? q
      : printQuery(withClause(query, field, clause ? parseQuery(clause, subject) : null));
  // Unlike typing, a choice is a step that Back undoes.
  const choose = (text: string): void => view.set({ q: text, page: 1 });
  return {
    clauses,
    textWith,
    about: (field) =>
      joined(
        'and',
        clauses.filter((clause) => isAbout(clause, field)),
      ),
    set: (field, clause) => choose(textWith(field, clause)),
    remove: (clause) => choose(printQuery(withoutClause(query, clause))),
    fault: isFaulty ? 'Correct the query first.' : undefined,
  };
}
