import { defineConfig } from 'vitest/config';

// Editors and agents are heavy, so their files run one at a time, after the rest.
const heavy = {
  fileParallelism: false,
  testTimeout: 240_000,
  hookTimeout: 240_000,
  sequence: { groupOrder: 1 },
};

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: ['test/editor/**', 'test/real-agents/**'],
          testTimeout: 60_000,
        },
      },
      { test: { name: 'editor', include: ['test/editor/*.test.ts'], ...heavy } },
      { test: { name: 'agents', include: ['test/real-agents/*.test.ts'], ...heavy } },
    ],
  },
});
