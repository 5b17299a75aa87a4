import { t } from '../../../pets/base/l10n';
import type { Entry } from '../entries';

export type Status = 'installed' | 'not-installed' | 'outdated' | 'custom' | 'conflict' | 'invalid';

export interface Finding {
  status: Status;
  line?: number;
  /** The cause and the cure. It never quotes the file. */
  problem?: string;
  /** `--force` may replace it. */
  replaceable?: boolean;
  /** The text of what is ours, if any of it is there. */
  ours?: string;
}

/** What an edit replaced, kept between install and removal so that the original bytes come back. */
export type Memo = Record<string, string>;

export interface EditContext {
  memo: Memo;
  namesLauncher(text: string): boolean;
}

/** File text in, file text out. A missing file is empty text. Each may throw `Unusable`. */
export interface Format<E extends Entry> {
  inspect(text: string, entry: E, context: EditContext): Finding;
  install(text: string, entry: E, context: EditContext): string;
  remove(text: string, entry: E, context: EditContext): string;
}

/** The file must be left as it is. */
export class Unusable extends Error {
  constructor(
    problem: string,
    readonly line?: number,
    readonly status: 'invalid' | 'conflict' = 'invalid',
  ) {
    super(problem);
  }
}

export const REPLACE_CURE = t('Replace it (--force), or leave this part out.');

export function lineEnding(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

export function withLineEnding(text: string, ending: string): string {
  return text.replace(/\r\n?|\n/g, ending);
}

export function splice(text: string, start: number, end: number, replacement = ''): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

/** Reads a memo and forgets it. */
export function take(memo: Memo, key: string): string | undefined {
  const value = memo[key];
  delete memo[key];
  return value;
}
