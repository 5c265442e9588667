import type { AttachmentType } from '../../src-shared/comments/comment.ts';

const startsWith =
  (...hexes: string[]) =>
  (bytes: Buffer): boolean =>
    hexes.some((hex) => bytes.toString('hex', 0, hex.length / 2) === hex);

const isJpeg = startsWith('ffd8ff');
const isZip = startsWith('504b0304');
const isCompoundFile = startsWith('d0cf11e0a1b11ae1');
const isUtf16 = startsWith('fffe', 'feff');

/** A ZIP file spells out the names of its parts. One with macros has another extension. */
const isOffice =
  (folder: string) =>
  (bytes: Buffer): boolean =>
    isZip(bytes) &&
    bytes.includes('[Content_Types].xml') &&
    bytes.includes(folder) &&
    !bytes.includes('vbaProject.bin');

/** Text in any encoding but UTF-16 has no zero byte, and programs and archives all have some. */
const isText = (bytes: Buffer): boolean => isUtf16(bytes) || !bytes.includes(0);

/** Whether a file holds what its extension says. */
export const LOOKS_LIKE: Record<AttachmentType, (bytes: Buffer) => boolean> = {
  pdf: (bytes) => /^\W{0,16}%PDF-/.test(bytes.toString('latin1', 0, 32)),
  png: startsWith('89504e470d0a1a0a'),
  jpg: isJpeg,
  jpeg: isJpeg,
  doc: (bytes) => isCompoundFile(bytes) && bytes.includes('WordDocument', 0, 'utf16le'),
  docx: isOffice('word/document'),
  xlsx: isOffice('xl/workbook'),
  csv: isText,
  txt: isText,
};
