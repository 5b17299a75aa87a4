import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, or what a byte order mark says. PowerShell can send two marks. */
export function decodeText(bytes: Buffer): string {
  return legacyHookDecode(bytes).replace(/^\uFEFF+/, '');
}

/** A file that someone saved, with what it takes to give its bytes back. */
export interface SavedText {
  text: string;
  encoding: 'utf-8' | 'utf-16le' | 'utf-16be' | 'latin1';
  /** The bytes before the text: its byte order marks. */
  marks: Buffer;
}

/** Text that would not be saved as the same bytes is taken byte by byte, so that a legacy code page survives an edit. */
export function readSavedText(bytes: Buffer): SavedText {
  const [text, encoding] = [decodeText(bytes), getBOMEncoding(bytes) ?? 'utf-8'];
  const body = encode(text, encoding);
  const start = Math.max(0, bytes.length - body.length);
  return bytes.subarray(start).equals(body)
    ? { text, encoding, marks: bytes.subarray(0, start) }
    : { text: bytes.toString('latin1'), encoding: 'latin1', marks: Buffer.alloc(0) };
}

export function bytesOf({ text, encoding, marks }: SavedText): Buffer {
  return Buffer.concat([marks, encode(text, encoding)]);
}

function encode(text: string, encoding: SavedText['encoding']): Buffer {
  return encoding === 'utf-16be' ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, encoding);
}
