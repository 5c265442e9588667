/** A test as SQL. Each table says where its fields are kept; these are the ways of keeping one. */
import { type RawBuilder, sql as raw, type SqlBool } from 'kysely';
import { invalidField } from '../../src-shared/contract/problem.ts';
import { toInstant } from '../../src-shared/time/clock.ts';
import type { Dialect } from '../storage/dialect.ts';
import { escapeLike } from '../storage/queries.ts';
import { casePairsIn } from './letter-case.ts';
import type { Comparison, Test } from './resolve.ts';

export type Where = RawBuilder<SqlBool>;
type Value = RawBuilder<unknown>;
export type Place = (comparison: Comparison) => Where;

const MOST_CASE_PAIRS = 200;
/** Beyond this many, looking at each item of a list beats searching its text for each value. */
const FEW_VALUES = 8;

/** In halves, because SQLite limits how deep an expression may be, and a chain is a deep one. */
export function combine(op: 'and' | 'or', parts: Where[]): Where {
  if (parts.length < 2) return parts[0] ?? (op === 'and' ? raw`1 = 1` : raw`1 = 0`);
  const middle = Math.floor(parts.length / 2);
  return raw`(${combine(op, parts.slice(0, middle))} ${raw.raw(op)} ${combine(op, parts.slice(middle))})`;
}

export function compileWhere(test: Test, place: Place): Where {
  // To SQL a comparison with null is unknown, and so is its opposite.
  if (test.op === 'not') return raw`(${compileWhere(test.of, place)}) is not true`;
  if ('of' in test)
    return combine(
      test.op,
      test.of.map((part) => compileWhere(part, place)),
    );
  return place(test);
}

export const patternOf = (pieces: string[]): string => pieces.map(escapeLike).join('%');

function fits(value: Value, pieces: string[]): Where {
  const pattern = patternOf(pieces);
  // Naming an escape character makes SQLite's search half as slow again.
  return raw`${value} like ${pattern} ${pattern.includes('\\') ? raw`escape '\\'` : raw``}`;
}

/** PostgreSQL would refuse to compare a whole-number column with 7.5, or a small one with 70000. */
const asNumber = (number: number): Value => raw.lit(number);

/** A number, or a text that is stored in lower case. */
export const plain =
  (value: Value, numeric: typeof asNumber = asNumber): Place =>
  (comparison) => {
    switch (comparison.op) {
      case 'has':
        return raw`${value} is not null`;
      case 'equals':
        return comparison.values.length > 0
          ? raw`${value} in (${raw.join(comparison.values)})`
          : raw`1 = 0`;
      case 'fits':
        return fits(value, comparison.pieces);
      case 'above':
        return raw`${value} > ${numeric(comparison.bound)}`;
      case 'below':
        return raw`${value} < ${numeric(comparison.bound)}`;
      case 'between': {
        const { min, max } = comparison;
        if (min === null) return raw`${value} <= ${numeric(max ?? Number.MAX_SAFE_INTEGER)}`;
        if (max === null) return raw`${value} >= ${numeric(min)}`;
        return min === max
          ? raw`${value} = ${numeric(min)}`
          : raw`${value} between ${numeric(min)} and ${numeric(max)}`;
      }
    }
  };

/** As `plain`. PostgreSQL's `like` tries every place in a text, where its `strpos` skips ahead. */
export const longText =
  (dialect: Dialect, value: Value): Place =>
  (comparison) => {
    const [before, word, ...after] = comparison.op === 'fits' ? comparison.pieces : [];
    const isOneWord = before === '' && after.length === 1 && after[0] === '';
    return dialect.kind === 'postgres' && isOneWord
      ? raw`strpos(${value}, ${word}) > 0`
      : plain(value)(comparison);
  };

/** As `plain`, for a field whose values can be thousands. A statement takes only so many parameters. */
export const amongMany =
  (dialect: Dialect, value: Value): Place =>
  (comparison) => {
    if (comparison.op !== 'equals' || comparison.values.length <= FEW_VALUES)
      return plain(value)(comparison);
    const list = raw.val(JSON.stringify(comparison.values));
    return raw`${value} in (select ${dialect.item} from ${dialect.items(list)})`;
  };

/** The value with every letter lowered that could matter to a `like` with these texts. */
function lowered(dialect: Dialect, value: Value, texts: string[]): Value {
  const pairs = casePairsIn(texts);
  if (pairs.length > MOST_CASE_PAIRS) {
    throw invalidField('query', `A value holds at most ${MOST_CASE_PAIRS} different letters.`);
  }
  return dialect.forLike(
    pairs.reduce((inner, [upper, lower]) => raw`replace(${inner}, ${upper}, ${lower})`, value),
  );
}

/** A text in any case. */
export const mixedCase =
  (dialect: Dialect, value: Value): Place =>
  (comparison) => {
    if (comparison.op === 'fits')
      return fits(lowered(dialect, value, comparison.pieces), comparison.pieces);
    if (comparison.op !== 'equals') return plain(value)(comparison);
    const { values } = comparison;
    const text = lowered(dialect, value, values);
    if (values.length > FEW_VALUES) return amongMany(dialect, raw`lower(${text})`)(comparison);
    return combine(
      'or',
      values.map((each) => fits(text, [each])),
    );
  };

/** In JSON, a quote after a comma opens an item, unless a comma or a bracket follows it. */
const opensItem = (text: string): boolean => /^[^,\]]/.test(text);

/** A JSON array of texts. Unpacking one is slow, so its text is searched first. */
export const jsonList =
  (dialect: Dialect, list: Value): Place =>
  (comparison) => {
    const isFilled: Where = raw`${list} <> '[]'`;
    const unpacked: Where = raw`exists (select 1 from ${dialect.items(list)} where ${mixedCase(dialect, dialect.item)(comparison)})`;
    const holds = (pieces: string[]): Where => fits(lowered(dialect, list, pieces), pieces);
    const hasItemFrom = (start: string): Where =>
      combine('and', [
        holds(['', start, '']),
        combine('or', [holds([`[${start}`, '']), holds(['', `,${start}`, ''])]),
      ]);
    if (comparison.op === 'fits') {
      const [start = '', ...rest] = comparison.pieces;
      if (opensItem(start) && rest.length === 1 && rest[0] === '')
        return combine('and', [isFilled, hasItemFrom(`"${asInJson(start)}`)]);
      return combine('and', [
        isFilled,
        holds(['', ...comparison.pieces.map(asInJson), '']),
        unpacked,
      ]);
    }
    if (comparison.op !== 'equals') return isFilled;
    const { values } = comparison;
    if (values.length > FEW_VALUES || !values.every(opensItem))
      return combine('and', [isFilled, unpacked]);
    const places = values.map((value) => hasItemFrom(`"${asInJson(value)}"`));
    return combine('and', [isFilled, combine('or', places)]);
  };

const [FIRST_INSTANT, LAST_INSTANT] = [Date.parse('0000-01-01Z'), Date.parse('9999-12-31Z')];

/** In ISO 8601 the order of times is that of their texts, for years of four digits. */
const asInstant = (time: number): Value =>
  raw.val(toInstant(Math.min(Math.max(time, FIRST_INSTANT), LAST_INSTANT)));

/** One member of a JSON object of texts, some of which are times. */
export const jsonMember =
  (dialect: Dialect, object: Value): Place =>
  (comparison) => {
    const value = dialect.member(object, comparison.field);
    const isText = comparison.op === 'equals' || comparison.op === 'fits';
    const member = (isText ? mixedCase(dialect, value) : plain(value, asInstant))(comparison);
    return combine('and', [fits(object, ['', `"${comparison.field}":`, '']), member]);
  };

/** Texts with a space before each, which are only ever asked how they begin. */
export const spacedList =
  (list: Value): Place =>
  (comparison) => {
    const begins =
      comparison.op === 'fits' ? [fits(list, ['', ` ${comparison.pieces[0]}`, ''])] : [];
    return combine('and', [raw`${list} <> ''`, ...begins]);
  };

/** Named states, each with its own condition. */
export const states =
  (conditions: Record<string, Where>): Place =>
  (comparison) => {
    const names = comparison.op === 'equals' ? comparison.values : Object.keys(conditions);
    return combine(
      'or',
      names.flatMap((name) => conditions[name] ?? []),
    );
  };

const asInJson = (text: string): string => JSON.stringify(text).slice(1, -1);
