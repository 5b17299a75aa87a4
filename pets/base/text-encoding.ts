import { isUtf8 } from 'node:buffer';

/** A text file, with what is needed to write it back byte for byte. */
export interface DecodedText {
  text: string;
  encoding: 'utf8' | 'utf16le' | 'utf16be' | 'latin1';
  /** Byte order marks, as characters. Some tools add a second. */
  marks: string;
}

export function decodeText(bytes: Buffer): DecodedText {
  const encoding = encodingOf(bytes);
  const whole =
    encoding === 'utf16be' ? Buffer.from(bytes).swap16().toString('utf16le') : bytes.toString(encoding);
  const marks = /^\uFEFF*/.exec(whole)?.[0] ?? '';
  return { text: whole.slice(marks.length), encoding, marks };
}

export function encodeText({ text, encoding, marks }: DecodedText): Buffer {
  return encoding === 'utf16be'
    ? Buffer.from(marks + text, 'utf16le').swap16()
    : Buffer.from(marks + text, encoding);
}

function encodingOf(bytes: Buffer): DecodedText['encoding'] {
  if (bytes.length % 2 === 0 && bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf16le';
  if (bytes.length % 2 === 0 && bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf16be';
  // Latin-1 maps every byte to itself, so a legacy code page survives an edit untouched.
  return isUtf8(bytes) ? 'utf8' : 'latin1';
}
