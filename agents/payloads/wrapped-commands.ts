import { setOf } from './program-names';

/** A script, or one command's words. */
type Wrapped = string | string[];

const POSIX_SHELLS = setOf('sh bash zsh dash');
/** PowerShell takes any start of an option's name that fits only one. */
const POWERSHELL_OPTION_WITH_VALUE = /^-(?:ex\w*|ep|w\w*|in?p\w*|if|o\w*|v\w*|conf\w*|settings\w*)$/i;
const WSL_OPTION_WITH_VALUE = /^(?:-d|-u|--distribution|--user|--cd|--shell-type)$/;

/** What a shell, or the like, is told to run. Undefined for any other program. */
export function wrappedCommand(program: string, args: string[]): Wrapped | undefined {
  if (POSIX_SHELLS.has(program)) {
    const inline = args.findIndex((word) => /^-\w*c$/.test(word));
    return inline === -1 ? args : (args[inline + 1] ?? '');
  }
  if (program === 'cmd') {
    // Git Bash needs the slash doubled.
    const inline = args.findIndex((word) => /^\/\/?c$/i.test(word));
    return inline === -1 ? [] : scriptOf(args.slice(inline + 1));
  }
  if (program === 'powershell' || program === 'pwsh') {
    const rest = afterOptions(args, POWERSHELL_OPTION_WITH_VALUE);
    return /^-f(?:ile)?$/i.test(args.at(-rest.length - 1) ?? '') ? rest : scriptOf(rest);
  }
  if (program === 'wsl') return afterOptions(args, WSL_OPTION_WITH_VALUE);
  if (program === 'openpets' && args[0] === 'run') return args.slice(args[1] === '--pet' ? 3 : 1);
  return undefined;
}

function afterOptions(args: string[], takesValue: RegExp): string[] {
  const first = args.findIndex(
    (word, index) => !word.startsWith('-') && !takesValue.test(args[index - 1] ?? ''),
  );
  return first === -1 ? [] : args.slice(first);
}

/** Windows' shells take the rest of their line, in one word or in several. */
function scriptOf(words: string[]): string {
  return words.map((word) => (words.length > 1 && word.includes(' ') ? `"${word}"` : word)).join(' ');
}
