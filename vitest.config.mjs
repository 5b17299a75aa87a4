import { defineConfig } from 'vitest/config';

const slow = { testTimeout: 240_000, hookTimeout: 240_000 };
// A busy machine makes an editor drop keys.
const alone = { ...slow, fileParallelism: false, sequence: { groupOrder: 1 } };

const AS_MACOS = [
  'agents/cursor',
  'agents/launcher',
  'extension/cli',
  'extension/scripts',
  'extension/hub/inbox',
  'extension/hub/jumps',
  'extension/hub/tracing',
  'extension/hub/windows',
  'mcp-server/server',
  'pets/paths',
].map((name) => `test/${name}.test.ts`);

const PROJECTS = {
  core: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**', 'test/editor-versions/**', 'test/real-agents/**', 'test/windows/**'],
    globalSetup: 'test/support/install.ts',
    testTimeout: 60_000,
    maxWorkers: 2,
  },
  // The tests that meet code for macOS, again with Node made to take those branches.
  macos: {
    include: process.platform === 'linux' ? AS_MACOS : [],
    setupFiles: 'test/support/macos-setup.ts',
    testTimeout: 60_000,
    maxWorkers: 2,
  },
  editor: { include: ['test/editor/*.test.ts'], ...alone },
  'editor-versions': { include: ['test/editor-versions/*.test.ts'], ...alone },
  windows: { include: ['test/windows/*.test.ts'], ...alone },
  'agents-headless': {
    include: ['test/real-agents/*.test.ts'],
    globalSetup: 'test/real-agents/install.ts',
    maxWorkers: 2,
    ...slow,
  },
  // These mostly wait, so three fit side by side, but not beside those that keep the machine busy.
  'agents-terminal': {
    include: ['test/real-agents/terminal/*.test.ts'],
    globalSetup: 'test/real-agents/install.ts',
    ...slow,
    maxWorkers: 3,
    sequence: { groupOrder: 2 },
  },
};

export default defineConfig({
  test: { projects: Object.entries(PROJECTS).map(([name, options]) => ({ test: { name, ...options } })) },
});
