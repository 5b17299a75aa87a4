import { expect, it } from 'vitest';
import { PayloadReader } from '../../../extension/hub/server/hook-payload';
import { fc } from '../../support/testing';

function read(bytes, chunkSize = 65_536) {
  const reader = new PayloadReader();
  for (let start = 0; start < bytes.length; start += chunkSize)
    reader.push(bytes.subarray(start, start + chunkSize));
  return reader.finish();
}

const readValue = (value, chunkSize) => read(Buffer.from(JSON.stringify(value)), chunkSize);

const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}\r\n`),
  (text) => Buffer.from(`\uFEFF\uFEFF${text}`),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
];

it('reads ordinary JSON as JSON.parse does, however it is encoded and wherever the chunks end', () => {
  const anyJson = fc.oneof(
    fc.json(),
    fc.json({ stringUnit: 'binary' }),
    fc.json({ stringUnit: 'binary-ascii' }),
  );
  fc.assert(
    fc.property(
      anyJson,
      fc.constantFrom(...ENCODINGS),
      fc.integer({ min: 1, max: 40 }),
      (text, encode, size) => {
        expect(read(encode(text), size)).toEqual(JSON.parse(text));
      },
    ),
    { numRuns: 1000 },
  );
});

it('never throws on garbage', () => {
  const scraps = fc.array(fc.constantFrom(...'"\\u{}[],:1 \u00ff'), { maxLength: 40 });
  const garbage = fc.oneof(
    fc.uint8Array().map(Buffer.from),
    scraps.map((all) => Buffer.from(all.join(''))),
  );
  fc.assert(
    fc.property(garbage, (bytes) => {
      expect(() => read(bytes, 3)).not.toThrow();
    }),
    { numRuns: 1000 },
  );
});

it('keeps the start and the end of a long string, and the fields around it', () => {
  const units = fc.array(fc.constantFrom(...'a"\\\n\u0001é😀[,'), { minLength: 1, maxLength: 9 });
  fc.assert(
    fc.property(units, fc.integer({ min: 1000, max: 70_000 }), (unit, size) => {
      const output = `start${unit.join('').repeat(300_000 / unit.length)}Exit Code: 1`;
      const kept = readValue({ before: 1, result: { output, after: 2 } }, size);
      expect(kept).toEqual({ before: 1, result: { output: expect.any(String), after: 2 } });
      expect(kept.result.output.length).toBeLessThan(80_000);
      expect(kept.result.output.slice(0, 8192)).toBe(output.slice(0, 8192));
      expect(kept.result.output.slice(-300)).toBe(output.slice(-300));
    }),
    { numRuns: 30 },
  );
});

it('keeps the first members of a huge list, and the fields after it', () => {
  const row = { name: 'a "]}" b', cells: [1, [2, 3]] };
  const kept = readValue({ result: { rows: Array(100_000).fill(row) }, input: { a: 1, command: 'ls' } });
  expect(kept.input).toEqual({ a: 1, command: 'ls' });
  expect(kept.result.rows[0]).toEqual(row);
  expect(kept.result.rows.length).toBeLessThan(10_000);
});

it.each([
  ['nested absurdly', '['.repeat(201) + ']'.repeat(201)],
  ['with absurdly many fields', `{${'"a":1,'.repeat(200_000)}"a":1}`],
  ['cut short', '{"a":"b'],
  ['empty', ''],
])('refuses a payload that is %s', (_, text) => {
  expect(read(Buffer.from(text))).toBeUndefined();
});
