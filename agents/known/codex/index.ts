import type { Agent } from '../../agent';
import { codexHooks, readCodexLog } from './events';
import { codexSetup } from './setup';

export const codex: Agent = {
  id: 'codex',
  label: 'Codex',
  command: 'codex',
  mcpClient: /^codex/i,
  sharesProcess: true,
  hidesApproval: true,
  hooks: codexHooks,
  readStatus: readCodexLog,
  setup: codexSetup,
};
