/** Generators of queries, in the form that the parser gives. */
import * as fc from 'fast-check';
import { patternOf } from '../../src-shared/query/tree.ts';

const TIMES = [
  'now',
  'today',
  'yesterday',
  '-1h',
  '-3d',
  '+2h',
  '-1mo',
  '2026-03-01',
  '2026-03-02T09:30Z',
];
const NUMBERS = [0, 1, 2, 4, 7.5, 22, 443, 70_000];
const NETWORKS = [
  '10.0.0.1',
  '10.0.0.0/8',
  '10.0.0.0/31',
  '10.128.0.0/9',
  '0.0.0.0/0',
  '2001:db8::/33',
  '::1',
];

/** `textFor(field)` generates the literal texts to ask that field about. */
export function queries(fields, textFor) {
  const pattern = (field) =>
    fc
      .array(fc.oneof(fc.constant(''), textFor(field)), { minLength: 2, maxLength: 3 })
      .map(patternOf)
      .filter((it) => it !== '*');
  const literal = (field) => textFor(field).filter((it) => it.trim() !== '');
  const make = (op, rest) => fc.record({ op: fc.constant(op), ...rest }, { noNullPrototype: true });

  function conditions({ name, kind, choices }) {
    const field = fc.constant(name);
    const among = (value) =>
      make('in', { field, values: fc.array(value, { minLength: 1, maxLength: 10, size: '-1' }) });
    const ordered = (all) => {
      const bound = fc.constantFrom(...all);
      return [
        among(bound.map(String)),
        make('above', { field, bound }),
        make('below', { field, bound }),
        make('range', { field, min: bound, max: fc.option(bound) }).filter(
          ({ min, max }) => kind === 'time' || max === null || min <= max,
        ),
        make('range', { field, min: fc.constant(null), max: bound }),
      ];
    };
    const ofKind = {
      text: () => [
        among(literal(name)),
        make('like', { field, pattern: pattern(name) }),
        make('like', { field, pattern: literal(name).map((it) => patternOf(['', it, ''])) }),
      ],
      choice: () => [among(fc.constantFrom(...choices))],
      person: () => [among(fc.constantFrom('me', 'none', 'Night', 'nobody'))],
      address: () => [among(fc.constantFrom(...NETWORKS))],
      number: () => ordered(NUMBERS),
      time: () => ordered(TIMES),
    };
    return fc.oneof(
      ...ofKind[kind]().map((arbitrary) => ({ arbitrary, weight: 4 })),
      make('has', { field }),
    );
  }

  const words = make('text', {
    pattern: fc.oneof(
      literal('title').map((it) => patternOf([it])),
      pattern('title'),
    ),
  });
  const condition = fc.oneof(...fields.map(conditions), { arbitrary: words, weight: 3 });
  return fc.letrec((tie) => ({
    query: fc.oneof(
      { maxDepth: 3 },
      { arbitrary: condition, weight: 3 },
      make('not', { of: tie('query') }),
      ...['and', 'or'].map((op) =>
        make(op, { of: fc.array(tie('query'), { minLength: 2, maxLength: 3 }) }),
      ),
    ),
  })).query;
}
