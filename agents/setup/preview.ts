import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { isFields } from '../../pets/base/json';
import { printable } from '../../pets/base/plain-text';
import type { FileChange } from './drafts';
import type { Entry, Markers } from './entries';
import { findBlock } from './formats/block';
import { TOML_STRING } from './formats/toml-document';

export interface Preview {
  file: string;
  before: string;
  after: string;
}

const HIDDEN = '…';
const CONTEXT_LINES = 30;
const PLUGIN_HEADING_LINES = 3;

const JSON_TEXT = /"(?:[^"\\]+|\\.)*"(\s*:)?|\/\/.*|\/\*[\s\S]*?\*\/|-?\d{4,}[\d.e+-]*/g;
const TOML_TEXT = new RegExp(`${TOML_STRING.source}|#.*|\\b\\d{4,}`, 'g');

/** The two sides of a change, with every value and comment that is not ours hidden: any of them may be a secret. */
export function previewOf({ target, texts, entries }: FileChange): Preview {
  const [old = '', next = ''] = texts.map((text) => hideTheirs(text, entries));
  return { file: target.file, ...aroundChanges(old, next) };
}

export function unifiedDiff({ file, before, after }: Preview): string {
  const name = printable(file);
  const patch = createTwoFilesPatch(name, name, before, after, undefined, undefined, {
    context: 2,
    headerOptions: FILE_HEADERS_ONLY,
  });
  return patch.replaceAll('\r', '').replace(/[^\n\t]+/g, printable);
}

function hideTheirs(text: string, entries: Entry[]): string {
  const [first] = entries;
  if (first?.kind === 'block' || first?.kind === 'file')
    return first.markers ? onlyBlock(text, first.markers) : onlyHeading(text);
  const ours = new Set(entries.flatMap(stringsOf).map((value) => JSON.stringify(value)));
  return text.replace(
    entries.some(({ kind }) => kind === 'table' || kind === 'table-list') ? TOML_TEXT : JSON_TEXT,
    (token: string, colon: unknown) => {
      if (typeof colon === 'string' || ours.has(token)) return token;
      const opening = /^(?:\/\/|\/\*|#)/.exec(token)?.[0];
      if (opening) return `${opening} ${HIDDEN}${opening === '/*' ? ' */' : ''}`;
      return /^["']/.test(token) ? `"${HIDDEN}"` : ours.has(`"${token}"`) ? token : HIDDEN;
    },
  );
}

function onlyBlock(text: string, markers: Markers): string {
  const { start, end } = findBlock(text, markers) ?? { start: 0, end: 0 };
  const hidden = (theirs: string): string => theirs.replace(/^.*\S.*$/gm, HIDDEN);
  return hidden(text.slice(0, start)) + text.slice(start, end) + hidden(text.slice(end));
}

/** A plugin's code would bury the other changes. */
function onlyHeading(text: string): string {
  const lines = text.split('\n');
  return lines.length <= PLUGIN_HEADING_LINES
    ? text
    : `${lines.slice(0, PLUGIN_HEADING_LINES).join('\n')}\n// ${HIDDEN} ${lines.length} lines in all\n`;
}

function stringsOf(value: unknown): string[] {
  if (Array.isArray(value) || isFields(value)) return Object.values(value).flatMap(stringsOf);
  return [String(value)];
}

/** Cuts the unchanged start and end of a long file. */
function aroundChanges(before: string, after: string): Pick<Preview, 'before' | 'after'> {
  const [old, next] = [before.split('\n'), after.split('\n')];
  if (old.length < 2000) return { before, after };
  const shortest = Math.min(old.length, next.length);
  let head = 0;
  while (head < shortest && old[head] === next[head]) head += 1;
  let tail = 0;
  while (head + tail < shortest && old.at(-1 - tail) === next.at(-1 - tail)) tail += 1;
  const cut = (lines: string[]): string =>
    lines
      .slice(Math.max(0, head - CONTEXT_LINES), lines.length - Math.max(0, tail - CONTEXT_LINES))
      .join('\n');
  return { before: cut(old), after: cut(next) };
}
