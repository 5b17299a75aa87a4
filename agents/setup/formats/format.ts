import type { Entry } from '../entries';
import type { Memo } from '../memo';

/** `missing` is what the user connected and something else has removed. */
export type Status =
  'installed' | 'not-installed' | 'missing' | 'outdated' | 'custom' | 'conflict' | 'invalid';

export interface Finding {
  status: Status;
  line?: number;
  /** The cause, and the cure unless that is to replace the entry. It quotes no value of the file. */
  problem?: string;
  /** The user may have it replaced by ours. */
  replaceable?: boolean;
  /** Of an outdated entry: it only lacks what came later. */
  stillWorks?: boolean;
  /** It is as release 0.1.0 wrote it. */
  isEarlier?: boolean;
  /** Some of what we write is there. */
  isOurs?: boolean;
  /** The pet that our entry names. */
  pet?: string;
}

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

export function lineEnding(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

export function withLineEnding(text: string, ending: string): string {
  return text.replace(/\r\n?|\n/g, ending);
}

export function splice(text: string, start: number, end: number, replacement = ''): string {
  return text.slice(0, start) + replacement + text.slice(end);
}
