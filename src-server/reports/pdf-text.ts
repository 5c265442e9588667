import { createRequire } from 'node:module';
import { openSync } from 'fontkit';
import type { TFontDictionary } from 'pdfmake/interfaces.js';
import { codePointLabel, displayEvidence } from '../../src-shared/text/evidence.ts';

const fontFile = (style: string): string =>
  createRequire(import.meta.url).resolve(`pdfmake/fonts/Roboto/Roboto-${style}.ttf`);

const files = { normal: fontFile('Regular'), bold: fontFile('Medium') };
const font = openSync(files.normal);

export const FONT_NAME = 'Roboto';
export const FONTS: TFontDictionary = { [FONT_NAME]: files };
export const isFontFile = (path: string): boolean => Object.values(files).includes(path);

const hasGlyph = (character: string): boolean =>
  'hasGlyphForCodePoint' in font && font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0);

/** Prepares evidence for the page, and remembers whether any of it could not be drawn. */
export class PdfText {
  lackedGlyphs = false;

  of(text: string | null): string {
    return displayEvidence(text ?? '').replace(/\P{ASCII}/gu, (character) => {
      if (hasGlyph(character)) return character;
      this.lackedGlyphs = true;
      return codePointLabel(character);
    });
  }
}
