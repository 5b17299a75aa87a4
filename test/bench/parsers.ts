import { classifyCommand } from '../../agents/payloads/test-commands';
import { instructionsBlock } from '../../agents/setup/common-entries';
import { findBlock } from '../../agents/setup/formats/block';
import { parseDocument } from '../../agents/setup/formats/json-document';
import { parseJson } from '../../pets/base/json';
import { decodeText } from '../../pets/base/text-encoding';
import { parseManifest } from '../../pets/pack/manifest';
import { checkSpeech } from '../../pets/speech/speech';
import { median, report } from './measure';

/** Each parser, and the largest input that reaches it. */
const PARSERS = {
  'IPC request': [parseJson, 16_000],
  'Hook payload': [(text) => parseJson(decodeText(Buffer.from(`{"a":"${text}"}`))), 1_000_000],
  Speech: [checkSpeech, 1600],
  'Shell command': [classifyCommand, 8000],
  'Long shell command': [classifyCommand, 1_000_000],
  Manifest: [
    (text) => parseManifest(Buffer.from(JSON.stringify({ displayName: text })), text.slice(0, 255)),
    120_000,
  ],
  Markers: [(text) => findBlock(text, instructionsBlock('').markers), 1_000_000],
  'JSON config': [(text) => parseDocument(`{"a":${text}`, { jsonc: true }), 200_000],
};

/** Repeated, these are what makes a careless pattern or loop backtrack. */
const UNITS = [
  'a',
  ' ',
  '\n',
  '"',
  "'",
  '\\',
  '\\"',
  '[',
  'a/',
  'a\\',
  'a\\.',
  '"C:\\',
  '/c ""a',
  'cmd /c ',
  'a.',
  'a-',
  'a(',
  '<<',
  '${',
  '$(',
  'env ',
  '-x ',
  'node ',
  'a;',
  '/*',
  '<!-- OPENPETS:START -->',
  'a\u0301\u0301',
];

function msFor(parse, text) {
  return median(
    Array.from({ length: 5 }, (_, attempt) => {
      const input = text + ' '.repeat(attempt);
      const start = performance.now();
      try {
        parse(input);
      } catch {
        // A refusal takes time too.
      }
      return performance.now() - start;
    }),
  );
}

export function benchParsers() {
  for (const [name, [parse, size]] of Object.entries(PARSERS)) {
    const slowest = (length) =>
      Math.max(...UNITS.map((unit) => msFor(parse, unit.repeat(length / unit.length))));
    slowest(size / 10);
    const [small, large] = [slowest(size / 10), slowest(size)];
    report(
      `${name}: worst time for ten times the input`,
      large / small,
      '×',
      20,
      `${large.toFixed(1)} ms for ${size} characters`,
    );
  }
}
