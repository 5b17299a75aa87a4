import { expect, it } from 'vitest';
import { programsIn } from '../../../agents/payloads/program-names';
import { agentAmong } from '../../../agents/registry';
import { isCommandLineOf } from '../../../extension/hub/probes/clients';

it.each([
  ['agent --resume', 'cursor'],
  ['cd shop && cursor-agent', 'cursor'],
  ['npx @openai/codex', 'codex'],
  ['consul agent', undefined],
])('a terminal that runs %j is that of %s', (line, id) => {
  expect(agentAmong(programsIn(line))?.id).toBe(id);
});

it.each([
  ['/home/me/.local/bin/agent --use-system-ca index.js', 'cursor', true],
  ['bash /home/me/.local/bin/cursor-agent', 'cursor', true],
  ['node /usr/bin/codex', 'codex', true],
  ['consul agent -dev', 'cursor', false],
  ['agent', 'codex', false],
])('the process %j is a client of %s: %s', (line, id, isClient) => {
  expect(isCommandLineOf(id, line)).toBe(isClient);
});
