import { simpleCommands } from './shell-words';

/** Which program a command really starts. */

export const setOf = (names: string): Set<string> => new Set(names.split(' '));

/** Words after which the real command follows. */
const PREFIXES = setOf(
  'sudo env time timeout nice nohup exec command call npx pnpx bunx uvx cross-env dotenv xvfb-run c8 nyc if then else do while until ! { python py node tsx php ruby',
);
const PREFIX_PAIRS = setOf(
  'npm:exec pnpm:exec pnpm:dlx yarn:exec yarn:dlx bun:x uv:run poetry:run pipenv:run pdm:run hatch:run pixi:run bundle:exec coverage:run',
);

const FLAGS_WITH_VALUE = setOf(
  '-C -F -u -n -w --filter --prefix --workspace --cwd --dir --package --project --with --manifest-path',
);

/** The programs that a script starts, past `npx`, `env` and the like. */
export function programsIn(script: string): string[] {
  return simpleCommands(script).map(({ words }) => programName(withoutPrefixes(words)[0] ?? ''));
}

export function isTestTask(task: string): boolean {
  return /^(?::[\w:-]*:|:)?(?:tests?|e2e)(?:$|[:_-]|[A-Z])|^(?:unit|integration|ci|e2e)[:_-]tests?$/.test(
    task,
  );
}

export function operandsOf(args: string[]): string[] {
  return args.filter((word, index) => !/^[-+]/.test(word) && !isFlagValue(args, index));
}

/** `pnpm -w test` takes no value where `npm -w app test` does, so a test task is never read as one. */
function isFlagValue(words: string[], index: number): boolean {
  const flag = words[index - 1] ?? '';
  return FLAGS_WITH_VALUE.has(flag) && !(flag === '-w' && isTestTask(words[index] ?? ''));
}

export function withoutPrefixes(words: string[]): string[] {
  let index = 0;
  for (; index < words.length; index += 1) {
    const word = words[index] ?? '';
    const program = programName(word);
    if (program === 'node' && words.includes('--test', index)) break;
    if (program === 'command' && /^-v$/i.test(words[index + 1] ?? '')) break;
    if (PREFIX_PAIRS.has(`${program}:${words[index + 1]}`)) index += 1;
    else if (!PREFIXES.has(program) && !/^(?:\w+=|-|[\d.]+[smh]?$)/.test(word) && !isFlagValue(words, index))
      break;
  }
  return words.slice(index);
}

export function fileName(path: string): string {
  return path
    .slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1, path.length)
    .slice(0, 100)
    .toLowerCase();
}

export function programName(path: string): string {
  return fileName(path)
    .replace(/\.(?:exe|cmd|bat|ps1)$|@[\w.^~-]+$/, '')
    .replace(/^python[\d.]+$/, 'python');
}
