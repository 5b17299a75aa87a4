import type { Agent } from '../../agent';
import { hasFlag } from '../../payloads/flags';
import { UUID } from '../../sessions/uuid';
import { geminiHooks } from './events';
import { geminiSetup } from './setup';
import { geminiStatus } from './status';

export const gemini: Agent = {
  id: 'gemini',
  label: 'Gemini CLI',
  command: 'gemini',
  mcpClient: /^gemini/i,
  resume: { args: (session) => ['--resume', session], ids: UUID },
  home: { variable: 'GEMINI_CLI_HOME', usual: '.', inStatusPath: /^(.+)[\\/]\.gemini[\\/]tmp[\\/]/ },
  isHeadlessCommand: (args) =>
    hasFlag(args, '-p', '--prompt') && !hasFlag(args, '-i', '--prompt-interactive'),
  failsSilently: true,
  hooks: geminiHooks,
  probes: { status: geminiStatus, approvedCommand: true },
  setup: geminiSetup,
};
