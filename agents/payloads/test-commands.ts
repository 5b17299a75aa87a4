import { isTestTask, operandsOf, programName, setOf, withoutPrefixes } from './program-names';
import { simpleCommands } from './shell-words';

const TEST_RUNNERS = setOf(
  'vitest jest mocha ava tap jasmine karma uvu wdio pytest py.test unittest nose2 nosetests tox nox behave rspec cucumber cucumber-js phpunit pest behat ctest bats prove busted ginkgo gotestsum invoke-pester',
);

/** Programs that take a task, and are tests when the task is. */
const TASK_RUNNERS = setOf(
  'npm pnpm yarn bun deno cargo go dotnet swift zig mix flutter dart stack cabal lein sbt bazel bazelisk meson composer rails artisan manage.py ng nx turbo lerna playwright react-scripts hatch pdm forge',
);

/** Programs that take several targets. */
const TARGET_RUNNERS = setOf('make gmake just task rake mvn mvnw gradle gradlew xcodebuild ninja');

const SHELLS = setOf('sh bash zsh dash');
const HELP_FLAGS = setOf('--help --version');
const MAX_NESTING = 3;

export interface CommandKind {
  /** `own` is our own CLI, which must not move the pet a second time. */
  kind: 'test' | 'own' | 'other';
  /** The script's exit code is the tests' own, and not that of a `| tail` or `|| true` after them. */
  exitIsVerdict: boolean;
}

export function classifyCommand(script: string, nesting = 0): CommandKind {
  const commands = simpleCommands(script);
  const kinds = commands.map(({ words }) => classifyWords(words, nesting));
  const last = kinds.findLastIndex(({ kind }) => kind === 'test');
  if (last === -1) {
    const isOwn = kinds.length > 0 && kinds.every(({ kind }) => kind === 'own');
    return { kind: isOwn ? 'own' : 'other', exitIsVerdict: false };
  }
  const decides = commands
    .slice(last)
    .every(({ next }, index, rest) => next === '&&' || (index === rest.length - 1 && next !== '&'));
  return { kind: 'test', exitIsVerdict: decides && kinds[last]?.exitIsVerdict === true };
}

export function classifyWords(allWords: string[], nesting = 0): CommandKind {
  const [path = '', ...rest] = withoutPrefixes(allWords);
  const program = programName(path);
  if (SHELLS.has(program) && nesting < MAX_NESTING) {
    const inline = rest.findIndex((word) => /^-\w*c$/.test(word));
    if (inline !== -1) return classifyCommand(rest[inline + 1] ?? '', nesting + 1);
    return classifyWords(rest, nesting + 1);
  }
  if (program === 'openpets' && rest[0] === 'run' && nesting < MAX_NESTING)
    return classifyWords(rest.slice(rest[1] === '--pet' ? 3 : 1), nesting + 1);
  if (program === 'openpets') return { kind: 'own', exitIsVerdict: false };
  const isTest = !rest.some((word) => HELP_FLAGS.has(word)) && runsTests(program, rest);
  return { kind: isTest ? 'test' : 'other', exitIsVerdict: isTest };
}

function runsTests(program: string, args: string[]): boolean {
  const operands = operandsOf(args);
  if (TEST_RUNNERS.has(program)) return true;
  if (program === 'node') return args.includes('--test');
  if (program === 'cypress') return operands[0] === 'run';
  if (TARGET_RUNNERS.has(program))
    return operands.some((target) => isTestTask(target) || ['check', 'verify', 'spec'].includes(target));
  if (TASK_RUNNERS.has(program)) {
    const afterWorkspace = operands[0] === 'workspace' ? operands.slice(2) : operands;
    const task = afterWorkspace.find((word) => !['run', 'run-script', 'task'].includes(word)) ?? '';
    return isTestTask(task) || TEST_RUNNERS.has(task) || ['t', 'nextest'].includes(task);
  }
  return /^(?:run[-_]?)?tests?(?:[-_]\w+)?\.(?:sh|py|[cm]?[jt]s|rb|ps1)$|^run[-_]?tests?$|[._](?:test|spec)\.\w+$/.test(
    program,
  );
}
