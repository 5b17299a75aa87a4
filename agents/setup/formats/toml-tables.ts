import { isDeepStrictEqual } from 'node:util';
import type { Fields } from '../../../pets/base/json';
import { splice } from './format';
import type { Span } from './paragraph';
import { findAssignment, TOML_STRING } from './toml-document';

/** TOML is edited as text, a table at a time. Whoever edits checks the result by parsing it. */

/** The tables at a path and below it, each from its header to its last line that is not blank or a comment. */
export function spansOf(text: string, path: string[]): Span[] {
  const spans: Span[] = [];
  let open: Span | undefined;
  // A string of several lines may hold what looks like a header or a comment.
  const masked = text.replace(new RegExp(`${TOML_STRING.source}|#.*`, 'g'), (token) =>
    token.includes('\n') ? '_'.repeat(token.length) : token,
  );
  for (const { 0: line, index } of masked.matchAll(/^.+$/gm)) {
    const header =
      /^\s*\[\[?([\w"'. \t-]+)\]\]?\s*(?:#|$)/.exec(line)?.[1] ??
      (/^\s*\[\[?[\w-]+\./.test(line) ? '' : undefined);
    if (header !== undefined) {
      const isOurs = `${header.replace(/["'\s]/g, '')}.`.startsWith(`${path.join('.')}.`);
      open = isOurs ? { start: index, end: index } : undefined;
      if (open) spans.push(open);
    }
    if (open && !/^\s*(?:#|$)/.test(line)) open.end = index + line.length;
  }
  return spans;
}

function render(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(render).join(', ')}]` : JSON.stringify(value);
}

export function tableText(header: string, value: Fields): string {
  return [header, ...Object.entries(value).map(([key, item]) => `${key} = ${render(item)}`)].join('\n');
}

/** Changes only the values that differ. Comments inside a value move to the lines above it. */
export function withValues(original: string, found: Fields, wanted: Fields, eol: string): string {
  return Object.entries(wanted).reduce((table, [key, value]) => {
    if (isDeepStrictEqual(found[key], value)) return table;
    const assignment = findAssignment(table, key);
    if (!assignment) return `${table}${eol}${key} = ${render(value)}`;
    const { start, valueStart, end, comments } = assignment;
    return splice(
      splice(table, valueStart, end, render(value)),
      start,
      start,
      comments.map((line) => line + eol).join(''),
    );
  }, original);
}
