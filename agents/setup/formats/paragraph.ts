import { lineEnding, splice, withLineEnding } from './format';

export interface Span {
  start: number;
  /** Before the last line's ending. */
  end: number;
}

/** Appends lines after a blank one. A file with no final newline still has none. */
export function appendParagraph(text: string, lines: string): string {
  const eol = lineEnding(text);
  const paragraph = withLineEnding(lines, eol);
  if (text === '') return paragraph + eol;
  return /[\r\n]$/.test(text) ? text + eol + paragraph + eol : text + eol + eol + paragraph;
}

/** The exact inverse of `appendParagraph`, which also copes with text that was added around the paragraph since. */
export function removeParagraph(text: string, { start, end }: Span): string {
  const eol = lineEnding(text);
  const followsBlankLine = text.endsWith(eol, start) && /[\r\n]/.test(text.charAt(start - eol.length - 1));
  const ownEnding = /^(?:\r\n?|\n)/.exec(text.slice(end, end + 2))?.[0] ?? '';
  const addedEndings = followsBlankLine ? (ownEnding ? 1 : 2) : 0;
  return splice(text, start - addedEndings * eol.length, end + ownEnding.length);
}
