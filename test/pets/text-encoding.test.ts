import { expect, it } from 'vitest';
import { bytesOf, decodeText, readSavedText } from '../../pets/base/text-encoding';
import { fc } from '../support/testing';

const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(`\uFEFF\uFEFF${text}`),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
];

it('reads any script in UTF-8 and UTF-16, and saves an edit in the same way', () => {
  const text = fc.string({ unit: 'binary' }).map((rest) => `{${rest}`);
  fc.assert(
    fc.property(text, fc.constantFrom(...ENCODINGS), (original, encode) => {
      expect(decodeText(encode(original))).toBe(original);
      expect(bytesOf({ ...readSavedText(encode(original)), text: 'Zoë 猫' })).toEqual(encode('Zoë 猫'));
    }),
  );
});

it('gives any bytes back as they were, whatever mark they start with', () => {
  const mark = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
  fc.assert(
    fc.property(mark, mark, fc.uint8Array(), (first, second, rest) => {
      const bytes = Buffer.from([...first, ...second, ...rest]);
      expect(bytesOf(readSavedText(bytes))).toEqual(bytes);
    }),
    { numRuns: 2000 },
  );
});
