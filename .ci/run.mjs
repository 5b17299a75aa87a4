// What the npm scripts go through, so that each works on a fresh clone: installs, packages, then runs one task.
import { ensureDependencies, runOrExit } from './dependencies.mjs';

const VITEST = ['node_modules/vitest/vitest.mjs', 'run'];
const TASKS = {
  start: ['--import', 'tsx', 'extension/dev/start.ts'],
  test: [...VITEST, '--project', 'core', '--project', 'macos', '--project', 'editor'],
  agents: [...VITEST, '--project', 'agents-*'],
  editors: [...VITEST, '--project', 'editor-versions'],
  windows: ['--import', 'tsx', 'test/windows/main.ts'],
  bench: ['--import', 'tsx', 'test/bench/main.ts'],
  animation: ['--import', 'tsx', 'test/editor/capture-animation.ts'],
};

const [task, ...args] = process.argv.slice(2);
ensureDependencies();
runOrExit(process.execPath, ['esbuild.mjs', '--package']);
runOrExit(process.execPath, [...TASKS[task], ...args]);
