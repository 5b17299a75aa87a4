import type { Node } from 'jsonc-parser';
import type { Json } from '../entries';
import { lineEnding, splice, withLineEnding } from './format';

/**
 * Text edits that are each other's exact inverse. The library's own `modify` reformats the lines it touches, so it
 * cannot give the original bytes back.
 */

const endOf = (node: Node): number => node.offset + node.length;

/** The white space before a node, when the node starts its line. */
function indentOf(text: string, node: Node): string | undefined {
  let start = node.offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start -= 1;
  return start === 0 || /[\r\n]/.test(text.charAt(start - 1)) ? text.slice(start, node.offset) : undefined;
}

/** The indentation of the line on which a value opens. */
function lineIndentOf(text: string, node: Node): string | undefined {
  return node.parent ? indentOf(text, node.parent.type === 'property' ? node.parent : node) : '';
}

function render(text: string, key: string | undefined, value: Json, indent: string | undefined): string {
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  if (indent === undefined) return label + JSON.stringify(value);
  const unit = /^[ \t]+(?=")/m.exec(text.slice(0, 65_536))?.[0] ?? '  ';
  return label + withLineEnding(JSON.stringify(value, null, unit), lineEnding(text) + indent);
}

/** Between members there is only white space, comments and at most one comma. */
function gapTokens(text: string, start: number, end: number): { token: string; offset: number }[] {
  const matches = text.slice(start, end).matchAll(/\/\*[\s\S]*?\*\/|\/\/[^\r\n]*|,|\r\n?|\n/g);
  return [...matches].map((match) => ({ token: match[0], offset: start + match.index }));
}

function commaIn(text: string, start: number, end: number): number | undefined {
  return gapTokens(text, start, end).find(({ token }) => token === ',')?.offset;
}

export function innerText(text: string, container: Node): string {
  return text.slice(container.offset + 1, endOf(container) - 1);
}

export function withInnerText(text: string, container: Node, inner: string): string {
  return splice(text, container.offset + 1, endOf(container) - 1, inner);
}

export function replaceValue(text: string, node: Node, value: Json): string {
  return splice(text, node.offset, endOf(node), render(text, undefined, value, lineIndentOf(text, node)));
}

/** Adds a last member, in the style of the one before it. `key` is undefined for an array. */
export function appendMember(text: string, container: Node, key: string | undefined, value: Json): string {
  const last = container.children?.at(-1);
  if (!last) return fillEmpty(text, container, key, value);
  const indent = indentOf(text, last);
  const close = endOf(container) - 1;
  const comma = commaIn(text, endOf(last), close);
  const afterLast = comma === undefined ? endOf(last) : comma + 1;
  if (indent === undefined) {
    const inline = render(text, key, value, undefined);
    return splice(text, afterLast, afterLast, comma === undefined ? `, ${inline}` : ` ${inline},`);
  }
  // After any comment on the last member's line, which belongs to that member.
  const lineEnd =
    gapTokens(text, afterLast, close).find(({ token }) => /^[\r\n]/.test(token))?.offset ?? afterLast;
  const member = lineEnding(text) + indent + render(text, key, value, indent);
  if (comma !== undefined) return splice(text, lineEnd, lineEnd, `${member},`);
  return splice(splice(text, lineEnd, lineEnd, member), endOf(last), endOf(last), ',');
}

function fillEmpty(text: string, container: Node, key: string | undefined, value: Json): string {
  const outer = lineIndentOf(text, container);
  const inner = innerText(text, container);
  if (outer === undefined) return withInnerText(text, container, render(text, key, value, undefined) + inner);
  const indent = outer + (/^[ \t]+(?=")/m.exec(text.slice(0, 65_536))?.[0] ?? '  ');
  const eol = lineEnding(text);
  return withInnerText(
    text,
    container,
    inner.trimEnd() + eol + indent + render(text, key, value, indent) + eol + outer,
  );
}

export function removeMember(text: string, container: Node, member: Node): string {
  const siblings = container.children ?? [];
  const [previous, next] = [siblings[siblings.indexOf(member) - 1], siblings[siblings.indexOf(member) + 1]];
  const gapStart = previous ? endOf(previous) : container.offset + 1;
  const commaAfter = commaIn(text, endOf(member), next?.offset ?? endOf(container) - 1);
  let edited = commaAfter === undefined ? text : splice(text, commaAfter, commaAfter + 1);

  const gap = text.slice(gapStart, member.offset);
  const lead = /(?:\r\n?|\n)?[ \t]*$/.exec(gap.slice(-1024))?.[0] ?? '';
  // Taking the line break would pull whatever follows into a line comment above.
  const followsComment = gapTokens(text, gapStart, member.offset - lead.length)
    .at(-1)
    ?.token.startsWith('//');
  const keepsLead =
    followsComment && !/^[ \t]*[\r\n]/.test(edited.slice(endOf(member), endOf(member) + 1024));
  edited = splice(edited, member.offset - (keepsLead ? 0 : lead.length), endOf(member));

  const commaBefore = commaAfter === undefined ? commaIn(text, gapStart, member.offset) : undefined;
  return commaBefore === undefined ? edited : splice(edited, commaBefore, commaBefore + 1);
}
