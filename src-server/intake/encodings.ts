import chardet from 'chardet';
import iconv from 'iconv-lite';
import { unreadable } from './format.ts';

const LEAST_CONFIDENCE = 20;
/** Inside a word, these are letters in Central Europe's code page and signs in Western Europe's. */
const CENTRAL_EUROPEAN = /[a-z][\x8D\x8F\x9D\x9F\xB3\xB9\xBE\xBF]|[\xA3\xAF\xB3][a-z]/;
const CYRILLIC_WORD = /^[\x84-\xBB]?[\xA8\xC0-\xDF]*[\xB8\xE0-\xFF]*[\x84-\xBB]?$/;

/** The encoding of bytes that are not all ASCII. Where it cannot be told, the file is refused. */
export function narrowEncodingOf(bytes: Buffer): string {
  const asUtf8 = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes, { stream: true });
  const others = asUtf8.replace(/\p{ASCII}+/gu, '');
  const text = bytes.toString('latin1');
  // A stray byte in UTF-8 does not make it something else.
  if (others.replaceAll('\uFFFD', '').length * 2 >= others.length) return 'utf-8';

  // Latin scripts have their accents one or two at a time; other scripts come in runs.
  const runs = text.match(/[\x80-\xFF]+/g) ?? [];
  const inLongRuns = runs.filter((run) => run.length > 2).join('').length;
  if (inLongRuns * 3 < runs.join('').length) {
    return CENTRAL_EUROPEAN.test(text) ? 'windows-1250' : 'windows-1252';
  }

  // The detector sees those runs alone, because the ASCII around them would mislead it.
  const sample = Buffer.from(
    (text.match(/(?:[\x80-\xFF][\x40-\xFF]? ?)+/g) ?? []).join(' '),
    'latin1',
  );
  const guess = chardet
    .analyse(sample)
    .find(
      ({ name, confidence }) =>
        confidence >= LEAST_CONFIDENCE &&
        iconv.encodingExists(name) &&
        !/^(UTF|ASCII|ISO-8859-[129]$|windows-125[024]$)/.test(name) &&
        !iconv.decode(sample, name).slice(0, -1).includes('\uFFFD'),
    );
  if (guess) return guess.name;
  if (runs.every((run) => CYRILLIC_WORD.test(run))) return 'windows-1251';
  throw unreadable(
    'The file is not UTF-8, and has too little text to tell what it is. Save it as UTF-8.',
  );
}
