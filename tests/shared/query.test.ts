import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileMatcher, factsOfFinding } from '../../src-server/query/match.ts';
import { withClause } from '../../src-shared/query/clauses.ts';
import { completeQuery } from '../../src-shared/query/complete.ts';
import { describeQuery } from '../../src-shared/query/describe.ts';
import { fieldsOf } from '../../src-shared/query/fields.ts';
import { parseQuery, QueryFault, tryParse } from '../../src-shared/query/parse.ts';
import { printQuery } from '../../src-shared/query/print.ts';
import { piecesOf } from '../../src-shared/query/tree.ts';
import { queries } from '../support/queries.ts';

const SYNTAX = [
  'a',
  'Ü',
  '😀',
  ' ',
  '"',
  '\\',
  '*',
  ',',
  ':',
  '(',
  ')',
  '(.)',
  '-',
  '..',
  '>',
  '//',
  'OR',
  'NOT',
  'host',
];
const soup = (parts, maxLength) =>
  fc.string({ unit: fc.constantFrom(...parts), maxLength, size: 'max' });
const parse = (text) => parseQuery(text, 'incidents');

test.each(['incidents', 'events', 'findings'])(
  'printing a query on %s and parsing it gives the query',
  async (subject) => {
    await fc.assert(
      fc.property(
        queries(fieldsOf(subject), () => soup(SYNTAX, 4)),
        (query) => {
          expect(parseQuery(printQuery(query), subject)).toEqual(query);
        },
      ),
      { seed: 4, numRuns: 1000 },
    );
  },
);

test('any text is a query that survives printing, or a fault that points into it', async () => {
  const parts = [
    ...SYNTAX,
    ' ',
    ' OR ',
    ' AND ',
    'host:',
    'title:',
    'port:',
    '22',
    'created:',
    '-7d',
    'ip:',
    '::1',
  ];
  await fc.assert(
    fc.property(soup(parts, 7), fc.nat(), (text, caret) => {
      const query = tryParse(text, 'incidents');
      if (query instanceof QueryFault) expect(text.slice(query.from, query.to)).not.toBe('');
      else expect(parse(printQuery(query))).toEqual(query);
      const { from, to } = completeQuery(text, caret % (text.length + 1), { subject: 'incidents' });
      expect(from <= to && to <= text.length).toBe(true);
    }),
    { seed: 4, numRuns: 5000 },
  );
});

test.each([
  ['a b OR c', '(contains a and contains b) or contains c'],
  ['a AND NOT (b OR c)', 'contains a and not (contains b or contains c)'],
  ['not found', 'contains not and contains found'],
  ['-Status:CLOSED priority:0,p1', 'status is not closed and priority is P0 or P1'],
  ['host:a.example,*.b.example', 'host is a.example or host matches *.b.example'],
  ['created:-7d due:<+1h', 'created is in the last 7 days and due is before 1 hour from now'],
  ['cvss:4..7.50 id:INC-12 tags:*', 'CVSS is from 4 up to 7.5 and number is 12 and tag is set'],
  ['ip:192.0.2[.]0/24,::1', 'address is 192.0.2.0/24 or ::1'],
  ['hxxps://evil(.)test/a,b', 'contains hxxps://evil(.)test/a,b'],
  ['web1:80 sha256:ab', 'contains web1:80 and sha256 is ab'],
  ['a.example:443 cafe::1', 'contains a.example:443 and contains cafe::1'],
  ['location:C:\\Users title:"say \\"5\\*\\""', 'location is C:\\Users and title is say "5*"'],
])('%s reads as it should', (text, words) => expect(describeQuery(parse(text))).toBe(words));

test.each([
  ['a stauts:open', 'stauts', 'Did you mean status?'],
  ['status:open,done', 'done', 'status takes open, reopened,'],
  ['(a OR b', '(', 'never closed'],
  ['a) b', ')', 'never opened'],
  ['a OR', 'OR', 'Something must follow OR'],
  ['title:"fake log', '"fake log', 'quote is never closed'],
  ['host: a', 'host:', 'host needs a value'],
  ['port:9..1', '9..1', 'from the smaller'],
  ['created:2026-02-30', '2026-02-30', 'takes a time'],
  ['ip:10.0.0.0/33', '10.0.0.0/33', 'takes an address'],
  ['posted:today', 'posted', 'cannot be used on incidents'],
  [`${'('.repeat(65)}a`, 'a', 'at most 64 deep'],
  [`${'a '.repeat(500)}b`, 'b', 'at most 500 values'],
  [`${'a'.repeat(10_000)}b`, 'b', 'at most 10,000 characters'],
])('fault %# points at its place', (text, place, message) => {
  const fault = tryParse(text, 'incidents');
  expect([text.slice(fault.from, fault.to), fault.message]).toEqual([
    place,
    expect.stringContaining(message),
  ]);
});

test('a wildcard matches what a regular expression would', async () => {
  await fc.assert(
    fc.property(soup(['a', 'b', '*'], 6), soup(['a', 'B'], 6), (pattern, host) => {
      const expected = new RegExp(`^${pattern.replaceAll('*', '.*')}$`, 'i').test(host);
      const matches = compileMatcher(
        { op: 'fits', field: 'host', pieces: piecesOf(pattern) },
        factsOfFinding,
      );
      expect(matches({ host })).toBe(expected);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('completion offers fields, then their values, in place of what is being typed', () => {
  const offered = (marked) => {
    const text = marked.replace('|', '');
    const known = { tag: [{ text: 'brand abuse', hint: '' }] };
    const { from, to, suggestions } = completeQuery(text, marked.indexOf('|'), {
      subject: 'incidents',
      known,
    });
    return suggestions.map((it) => text.slice(0, from) + it.text + text.slice(to));
  };
  expect(offered('a -prio| b')).toEqual(['a -priority: b']);
  expect(offered('(priority:P0,|)')).toEqual(['(priority:P0,P1)', '(priority:P0,P2)']);
  expect(offered('tag:ab|')).toEqual(['tag:"brand abuse"']);
  expect(offered('"prio|')).toEqual([]);
});

test('a chip replaces its own field where it stands, and leaves the rest alone', () => {
  const edited = (text, clause) =>
    printQuery(withClause(parse(text), 'status', clause && parse(clause)));
  expect(edited('a -status:closed b', 'status:open')).toBe('a status:open b');
  expect(edited('a OR status:closed', 'status:open')).toBe('(a OR status:closed) status:open');
  expect(edited('status:open', null)).toBe('');
});
