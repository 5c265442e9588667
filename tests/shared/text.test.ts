import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { serverOrigin } from '../../src-shared/client/server-url.ts';
import { reportFileName } from '../../src-shared/reports/kinds.ts';
import { defang, displayEvidence, refang, tsvCell } from '../../src-shared/text/evidence.ts';

test('evidence is defanged, and its hidden characters are spelled out', () => {
  expect(displayEvidence('See HTTPS://a.test/x.php and ftp://b.test')).toBe(
    'See hxxps://a[.]test/x.php and fxp://b[.]test',
  );
  expect(displayEvidence('in\u202Efdp.exe\x1B[0m\u200B\r\n\tok')).toBe(
    'in<U+202E>fdp.exe<U+001B>[0m<U+200B>\n\tok',
  );
});

test('refanging undoes defanging', async () => {
  await fc.assert(
    fc.property(fc.webUrl(), (url) => {
      expect(defang(url)).not.toMatch(/^https?:/);
      expect(refang(defang(url))).toBe(refang(url));
    }),
    { seed: 1 },
  );
});

test('a copied cell is one cell, and no formula', () => {
  expect(['=1+1', ' @x', 'a\tb\nc', '"open'].map(tsvCell)).toEqual([
    "'=1+1",
    "' @x",
    'a b c',
    `'"open`,
  ]);
});

test("a report's name cannot leave its folder, hide, or be a device", () => {
  const names = ['../../etc/passwd', '.hidden', 'CON', '...', 'Отчёт: май'];
  expect(names.map((name) => reportFileName({ name, format: 'pdf' }))).toEqual([
    '_.._etc_passwd.pdf',
    'hidden.pdf',
    '_CON.pdf',
    'Report.pdf',
    'Отчёт_ май.pdf',
  ]);
});

test('plain HTTP is for loopback alone', () => {
  expect(['picket.example/login', 'http://127.0.0.1:80/'].map(serverOrigin)).toEqual([
    'https://picket.example',
    'http://127.0.0.1',
  ]);
  for (const address of [
    'http://picket.example',
    'http://127.0.0.1.picket.example',
    'file:///etc',
  ]) {
    expect(() => serverOrigin(address)).toThrow('https://');
  }
});
