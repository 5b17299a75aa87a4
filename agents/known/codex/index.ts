import type { Agent } from '../../agent';
import { UUID } from '../../sessions/uuid';
import { codexHooks } from './events';
import { codexSetup } from './setup';
import { codexStatus } from './status';

export const codex: Agent = {
  id: 'codex',
  label: 'Codex',
  command: 'codex',
  mcpClient: /^codex/i,
  sharesProcess: true,
  serverArguments: ['app-server', 'mcp-server'],
  panel: { open: (session) => ({ extension: 'openai.chatgpt', path: `/local/${session}` }) },
  resume: { args: (session) => ['resume', session], ids: UUID },
  home: { variable: 'CODEX_HOME', usual: '.codex', inStatusPath: /^(.+)[\\/]sessions[\\/]\d{4}[\\/]/ },
  // Its log says so too, but a hook that finds no hub does not read that.
  isHeadlessCommand: ([subcommand]) => subcommand === 'exec',
  hooks: codexHooks,
  probes: { status: codexStatus, approvedCommand: true },
  setup: codexSetup,
};
