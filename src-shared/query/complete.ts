import type { ModuleKey } from '../events/modules.ts';
import { fold } from '../text/fold.ts';
import { describePeriod } from './describe.ts';
import { type Field, fieldsOf, findField, type Subject } from './fields.ts';
import { printValue } from './print.ts';
import { type Span, tokenise } from './tokens.ts';

export interface Suggestion {
  /** Takes the place of the span. */
  text: string;
  hint: string;
}

export interface Completion extends Span {
  suggestions: Suggestion[];
  /** The field whose value is being typed, if one is. */
  field: string | null;
}

export interface Vocabulary {
  subject: Subject;
  /** Brings that module's own fields forward. */
  module?: ModuleKey | undefined;
  /** The values that only the organisation knows, such as its tags and people, by field. */
  known?: Partial<Record<string, Suggestion[]>>;
}

const PAST = ['today', 'yesterday', '-1h', '-24h', '-7d', '-30d', '-3mo', '-1y'];
const FUTURE = ['+1h', '+8h', '+7d', 'today', 'tomorrow'];

/** What could stand at the caret. */
export function completeQuery(text: string, caret: number, vocabulary: Vocabulary): Completion {
  const term = tokenise(text)
    .filter((token) => token.type === 'term')
    .find(({ from, to }) => from <= caret && caret <= to);
  const value = term?.values.find(({ from, to }) => from <= caret && caret <= to);
  const { from, to } = value ?? { from: caret, to: caret };
  const typed = fold(text.slice(from, caret).replaceAll('"', ''));
  if (term && (!value || (term.field === null && value.quotes !== 'none'))) {
    return { from, to, field: null, suggestions: [] };
  }
  if (!term?.field) return { from, to, field: null, suggestions: suggestFields(typed, vocabulary) };

  const field = findField(vocabulary.subject, term.field);
  const taken = term.values.map(({ pattern }) => pattern);
  const suggestions = (field ? valuesOf(field, vocabulary) : [])
    .filter((it) => !taken.includes(it.text) && fold(`${it.text} ${it.hint}`).includes(typed))
    .toSorted(
      (one, other) =>
        Number(fold(other.text).startsWith(typed)) - Number(fold(one.text).startsWith(typed)),
    )
    .map((it) => ({ ...it, text: printValue(it.text) }));
  return { from, to, field: term.field, suggestions };
}

const suggestFields = (typed: string, { subject, module }: Vocabulary): Suggestion[] =>
  fieldsOf(subject)
    .filter(({ modules }) => !modules || (module ? modules.includes(module) : typed !== ''))
    .filter(({ name }) => name.startsWith(typed))
    .toSorted((one, other) => (module ? Number(!one.modules) - Number(!other.modules) : 0))
    .map(({ name, hint }) => ({ text: `${name}:`, hint }));

function valuesOf({ name, kind, choices = [] }: Field, { known }: Vocabulary): Suggestion[] {
  if (kind === 'time') {
    const times = ['due', 'waiting', 'expires_at'].includes(name) ? FUTURE : PAST;
    return times.map((text) => ({ text, hint: /\d/.test(text) ? describePeriod(text) : '' }));
  }
  const fixed = kind === 'person' ? ['me', 'none'] : choices;
  return [...fixed.map((text) => ({ text, hint: '' })), ...(known?.[name] ?? [])];
}
