import parse from 'shell-quote/parse';
import { withPosixSpelling } from './windows-spelling';

export interface SimpleCommand {
  words: string[];
  /** The operator that follows it, such as `&&` or `|`. */
  next?: string;
}

/** Far more than any real command needs to be recognised; it bounds the work on a huge one. */
const MAX_SCRIPT_LENGTH = 8192;
const MAX_LINES = 10_000;
const SEPARATORS = ['&&', '||', ';', ';;', '|', '|&', '&', '(', ')'];

/** Splits a shell script into its commands. Nothing is expanded or run. */
export function simpleCommands(script: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let words: string[] = [];
  let isRedirectTarget = false;
  for (const token of tokensOf(script)) {
    if (typeof token === 'string' || 'pattern' in token) {
      if (!isRedirectTarget) words.push(typeof token === 'string' ? token : token.pattern);
      isRedirectTarget = false;
    } else if ('op' in token && SEPARATORS.includes(token.op)) {
      const previous = commands.at(-1);
      if (words.length > 0) commands.push({ words, next: token.op });
      else if (previous?.next === ')') previous.next = token.op;
      words = [];
    } else {
      isRedirectTarget = true;
    }
  }
  return words.length > 0 ? [...commands, { words }] : commands;
}

function tokensOf(script: string): ReturnType<typeof parse> {
  // The parser takes a newline for a space, and a comment for the end of the script.
  const oneLine = withPosixSpelling(withoutHeredocs(script).slice(0, MAX_SCRIPT_LENGTH))
    .trim()
    .replace(
      /'[^']*'?|"(?:[^"\\]|\\[\s\S])*"?|\\[\s\S]|(?<=^|\s)#.*|[\d*]?>&\d|(?<=\s)[\d*](?=>)|\n/g,
      (piece) => (piece === '\n' ? ' ; ' : /^(?:[#\d*>]|\\\n)/.test(piece) ? ' ' : piece),
    );
  try {
    return parse(oneLine, (name) => `$${name}`);
  } catch {
    return [];
  }
}

function withoutHeredocs(script: string): string {
  const kept: string[] = [];
  let terminator: string | undefined;
  for (const line of script.split(/\r?\n/, MAX_LINES)) {
    if (terminator === undefined) {
      kept.push(line);
      terminator = /(?<!<)<<-? ?['"]?([A-Za-z_]\w*)/.exec(line)?.[1];
    } else if (line.trim() === terminator) {
      terminator = undefined;
    }
  }
  return kept.join('\n');
}
