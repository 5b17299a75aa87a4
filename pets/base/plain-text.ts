import { textOf } from './json';

/** One line without control or direction characters, safe to print in a terminal or a label. */
export function plainText(value: unknown, maxLength: number): string {
  const text = (textOf(value) ?? '')
    .slice(0, maxLength * 4)
    .replace(/[\p{Cc}\u2028-\u202E\u2066-\u2069]+/gu, ' ');
  return [...text.trim()].slice(0, maxLength).join('');
}

export function lineAt(text: string, offset: number): number {
  return (text.slice(0, offset).match(/\r\n?|\n/g)?.length ?? 0) + 1;
}
