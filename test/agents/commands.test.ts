import { expect, it } from 'vitest';
import { hookEvent } from '../../agents/payloads/hook-event';
import { programsIn } from '../../agents/payloads/program-names';
import { classifyCommand } from '../../agents/payloads/test-commands';
import { AGENTS } from '../../agents/registry';
import { fc } from '../support/testing';

it.each([
  'npm test',
  'npm t',
  'openpets run --pet bolt -- npm test',
  'npm run test:unit',
  'cd x && pnpm vitest',
  'cargo nextest run',
  'cargo +nightly test',
  'CI=1 npx -y jest --ci',
  'go test ./...',
  'python3.12 -m pytest -x',
  'uv run pytest',
  'python -m unittest',
  'bundle exec rspec',
  './gradlew :app:test',
  'make -j4 check',
  'pnpm --filter web test',
  'yarn workspace api test',
  'node --test',
  'bash -lc "npm test"',
  'timeout 60 ./run_tests.sh',
  'echo start\nmix test',
  '(cd a; tox)',
  'vendor/bin/phpunit',
  'npm test 2>&1 | tail -5',
  'npx playwright test',
  'dotnet test',
])('%j is a test', (script) => {
  expect(classifyCommand(script).kind).toBe('test');
});

it.each([
  'test -f a',
  "git commit -m 'add test'",
  'cat a.test.ts',
  'ls test/',
  'npm install vitest',
  'echo npm test',
  'grep -r pytest .',
  'npm run build',
  'mkdir tests',
  'vitest --version',
  'command -v jest',
  '# npm test',
  "cat <<'EOF' > run.sh\nnpm test\nEOF",
  'git checkout test',
  'echo hi > test',
  'pip install pytest',
  '',
  '"unclosed',
])('%j is not', (script) => {
  expect(classifyCommand(script).kind).toBe('other');
});

it.each([
  ['npm test', true],
  ['cd x && npm test 2>&1', true],
  ['npm test | tail', false],
  ['npm test || true', false],
  ['npm test; echo done', false],
  ['npm test &', false],
])("the exit code of %j is the tests' verdict: %s", (script, isVerdict) =>
  expect(classifyCommand(script).exitIsVerdict).toBe(isVerdict),
);

it.each([
  { tool_name: 'mcp__openpets__openpets_say' },
  { tool_name: 'Bash', tool_input: { command: 'openpets react testing' } },
])('our own tool %j moves nothing', (tool) => {
  expect(
    hookEvent({ args: [], env: {}, payload: { hook_event_name: 'PreToolUse', session_id: 's', ...tool } }),
  ).toBeUndefined();
});

it('finds the agent that a terminal command starts', () => {
  expect(programsIn('cd x && FOO=1 npx @openai/codex@latest resume')).toEqual(['cd', 'codex']);
});

it('any command is classified', () => {
  const script = fc.array(
    fc.oneof(
      fc.string({ maxLength: 3 }),
      fc.constantFrom('npm', ' test', '&&', '"', "'", '$(', '${', '\\', '\n', '<<', 'sh -c '),
    ),
  );
  fc.assert(
    fc.property(script, (parts) => ['test', 'own', 'other'].includes(classifyCommand(parts.join('')).kind)),
    { numRuns: 2000 },
  );
});

it.each(AGENTS.filter(({ hooks }) => hooks))(
  '$id: no payload crashes the door, and no prompt, command or output gets past it',
  ({ id }) => {
    const names = fc.constantFrom(
      'UserPromptSubmit',
      'PreToolUse',
      'PostToolUse',
      'Stop',
      'Notification',
      'AfterTool',
      'BeforeTool',
      'postToolUse',
      'pre_run_command',
    );
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom('PRIVATE', { command: 'PRIVATE', command_line: 'PRIVATE', llmContent: 'PRIVATE' }),
    );
    const fields = [
      'prompt',
      'tool_name',
      'tool_input',
      'tool_response',
      'toolArgs',
      'toolResult',
      'tool_info',
      'tool_output',
      'background_tasks',
      'details',
      'error',
      'message',
    ];
    fc.assert(
      fc.property(names, fc.dictionary(fc.constantFrom(...fields), odd), (name, rest) => {
        const payload = {
          ...rest,
          hook_event_name: name,
          session_id: 's',
          ...(name.includes('_') && { agent_action_name: name, trajectory_id: 't' }),
        };
        expect(JSON.stringify(hookEvent({ args: ['--agent', id], env: {}, payload }) ?? '')).not.toContain(
          'PRIVATE',
        );
      }),
    );
  },
);
