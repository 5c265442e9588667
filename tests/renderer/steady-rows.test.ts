import { expect, test } from 'vitest';
import { steady } from '../../src-renderer/grid/steady-rows.ts';

test.for([
  ['an arrival above waits', 'abc', 'Nab', 'abc', 1],
  ['a whole page of arrivals waits', 'abc', 'NOP', 'abc', 3],
  ['a closed row goes, and the next fills in', 'abc', 'acd', 'acd', 0],
  ['a closed row goes while an arrival waits', 'abc', 'Nac', 'ac', 1],
  ['an edited row keeps its place', 'abc', 'bca', 'abc', 0],
  ['an arrival at the end shows', 'ab', 'abN', 'abN', 0],
  ['the first rows of an empty list show', '', 'N', 'N', 0],
])('%s', ([, shown, latest, rows, held]) => {
  expect(steady(shown.split(''), latest.split(''), String, 3)).toEqual({
    rows: rows.split(''),
    held,
  });
});
