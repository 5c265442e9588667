import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { fixture } from '../support/programs.ts';
import { read } from './read.ts';

const [NUCLEI, NMAP, CSV] = ['nuclei.jsonl', 'nmap.xml', 'events.csv'].map((name) =>
  readFileSync(fixture(name), 'utf8'),
);
const FINDINGS = NUCLEI.trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const ARRAY = JSON.stringify(FINDINGS, null, 2);
const FILES = Object.entries({ lines: NUCLEI, array: ARRAY, xml: NMAP, csv: CSV });

const WAYS_TO_SAVE = {
  'a byte-order mark': (text) => `\uFEFF${text}`,
  'Windows line ends': (text) => text.replaceAll('\n', '\r\n'),
  'old Mac line ends': (text) => text.replaceAll('\n', '\r'),
  'no last line end': (text) => text.trimEnd(),
  'blank lines around it': (text) => `\n\n${text}\n \n`,
  'UTF-16 from PowerShell': (text) =>
    iconv.encode(text.replaceAll('\n', '\r\n'), 'utf-16le', { addBOM: true }),
  'UTF-16 with no mark': (text) => iconv.encode(text, 'utf-16be'),
  'Windows-1252': (text) => iconv.encode(text, 'windows-1252'),
  gzip: (text) => gzipSync(text),
};

describe.for(FILES)('%s', ([, text]) => {
  test.for(Object.entries(WAYS_TO_SAVE))(
    'with %s reads as the clean file does',
    async ([, save]) => {
      const clean = await read(text);
      expect(clean.records.length).toBeGreaterThan(2);
      expect(await read(save(text))).toEqual({ ...clean, refused: [], stopped: null });
    },
  );

  test('reads the same in pieces of any size', async () => {
    const windows = text.replaceAll('\n', '\r\n');
    for (const size of [1, 2, 7, 100])
      expect(await read(windows, { size })).toEqual(await read(text));
  });

  test('never crashes a reader, however it is mangled', async () => {
    const edit = fc.tuple(
      fc.nat(text.length),
      fc.nat(20),
      fc.constantFrom('', '"', '\n', '<', '{', '}', ']', ',', '\0', '\\', 'null', '&'),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
        const mangled = edits.reduce(
          (sum, [at, cut, put]) => sum.slice(0, at) + put + sum.slice(at + cut),
          text,
        );
        expect(JSON.stringify((await read(mangled)).records)).not.toContain('\\u0000');
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('nuclei', () => {
  test('reads the same as lines, an array or indented objects', async () => {
    const indented = FINDINGS.map((finding) => JSON.stringify(finding, null, 2)).join('\n');
    for (const text of [ARRAY, JSON.stringify(FINDINGS), indented])
      expect(await read(text)).toEqual(await read(NUCLEI));
  });

  test('gives modules, magnitudes and ports, from old keys and new', async () => {
    expect(
      (await read(NUCLEI)).records.map((it) => [it.module, it.magnitude, it.host, it.port]),
    ).toEqual([
      ['web-apps', 'medium', 'shop.acme.example', 443],
      ['web-apps', 'medium', 'shop.acme.example', 443],
      ['cve', 'high', 'files.acme.example', 443],
      ['ssl', 'low', 'mail.acme.example', 465],
      ['web-apps', 'non-threat', 'www.acme.example', 443],
    ]);
  });

  test('refuses a bad line alone, and passes over a check that found nothing', async () => {
    const miss = JSON.stringify({ ...FINDINGS[0], 'matcher-status': false });
    const { records, refused } = await read(
      `{"template-id":"broken\n${NUCLEI}${miss}\n{"other":1}\n${'['.repeat(65)}\n{"template-id":"cut`,
    );
    expect(records).toHaveLength(5);
    expect(refused.map(({ line, reason }) => `${line} ${reason}`)).toEqual([
      expect.stringMatching(/^1 Not valid JSON/),
      expect.stringMatching(/^8 Not a nuclei finding. template-id/),
      expect.stringMatching(/^9 .*64 levels/),
      expect.stringMatching(/^10 The file is cut short/),
    ]);
  });

  test('refuses a line of over 32 MB alone', async () => {
    const { records, refused } = await read(
      `${NUCLEI}"${'x'.repeat(32 * 1024 * 1024)}"\n${NUCLEI}`,
    );
    expect([records.length, refused]).toEqual([
      10,
      [{ line: 6, reason: 'A record holds at most 32 MB.' }],
    ]);
  });
});

test('nmap gives an event for each open port, rated by its CVEs or its service', async () => {
  expect((await read(NMAP)).records).toMatchObject([
    {
      host: '192.0.2.20',
      port: 22,
      magnitude: 'high',
      cves: ['CVE-2024-6387'],
      cvss: 8.1,
      aliases: ['vpn.acme.example'],
      seen_at: '2026-03-14T14:54:20.000Z',
    },
    { port: 443, magnitude: 'unclassified', cves: [] },
    { port: 3389, magnitude: 'medium' },
  ]);
});

test.for([
  ['a ZIP file', 'PK\x03\x04rest', 'ZIP archive'],
  ['a program', Buffer.from([127, 69, 76, 70, 2, 1, 1, 0, 0, 0, 0, 0]), 'not a text file'],
  ['other JSON', '{"runs":[]}', 'JSON, but not from a scanner'],
  ['other XML', '<html></html>', 'XML or HTML, but not'],
  ['another table', 'name,age\nx,1\n', 'no header row has a title or issue'],
  ["nmap's text", '# Nmap 7.95 scan initiated', '-oX'],
  ['a cut gzip', gzipSync(NUCLEI).subarray(0, 200), 'gzip file is cut short'],
  ['a damaged gzip', gzipSync(NUCLEI).fill(255, 20, 60), 'gzip file is damaged'],
  ['a cut array', ARRAY.slice(0, -40), 'cut short in the record that starts at line'],
  ['an unclosed array', ARRAY.slice(0, -1), 'list is not closed'],
  ['cut XML', NMAP.slice(0, -30), 'cut short at line'],
  ['damaged XML', NMAP.replace('</ports>', '</port>'), 'damaged at line 14'],
  [
    'XML with an entity',
    '<!DOCTYPE nmaprun [<!ENTITY x "y">]><nmaprun><host>&x;</host></nmaprun>',
    'undefined entity',
  ],
  ['deep XML', `<nmaprun>${'<a>'.repeat(64)}`, '64 levels'],
])('%s gets a message that names the cause', async ([, content, cause]) => {
  expect((await read(content)).stopped).toContain(cause);
});
