import { fileName, isTestTask, operandsOf, programName, setOf, withoutPrefixes } from './program-names';
import { simpleCommands } from './shell-words';
import { wrappedCommand } from './wrapped-commands';

const TEST_RUNNERS = setOf(
  'vitest jest mocha ava tap jasmine karma uvu wdio pytest py.test unittest nose2 nosetests tox nox behave rspec cucumber cucumber-js phpunit pest behat ctest bats prove busted ginkgo gotestsum invoke-pester vstest.console mstest nunit3-console xunit.console',
);

/** Programs that take a task, and are tests when the task is. */
const TASK_RUNNERS = setOf(
  'npm pnpm yarn bun deno cargo go dotnet swift zig mix flutter dart stack cabal lein sbt bazel bazelisk meson composer rails artisan manage.py ng nx turbo lerna playwright react-scripts hatch pdm forge',
);

/** Programs that take several targets. */
const TARGET_RUNNERS = setOf('make gmake just task rake mvn mvnw gradle gradlew xcodebuild ninja');

const TEST_SCRIPT =
  /^(?:run[-_]?)?tests?(?:[-_]\w+)?\.(?:sh|py|[cm]?[jt]s|rb|ps1|bat|cmd)$|[._](?:test|spec)\.\w+$|\.tests\.ps1$/;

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
  const wrapped = nesting < MAX_NESTING ? wrappedCommand(program, rest) : undefined;
  if (typeof wrapped === 'string') return classifyCommand(wrapped, nesting + 1);
  if (wrapped) return classifyWords(wrapped, nesting + 1);
  if (program === 'openpets') return { kind: 'own', exitIsVerdict: false };
  const isTest = !rest.some((word) => HELP_FLAGS.has(word)) && runsTests(path, rest);
  return { kind: isTest ? 'test' : 'other', exitIsVerdict: isTest };
}

function runsTests(path: string, args: string[]): boolean {
  const program = programName(path);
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
  return /^run[-_]?tests?$/.test(program) || TEST_SCRIPT.test(fileName(path));
}
