import type { Agent } from '../../agent';
import { claudeHooks } from './events';
import { claudeSetup } from './setup';
import { readClaudeStatus } from './status-file';

export const claude: Agent = {
  id: 'claude',
  label: 'Claude Code',
  command: 'claude',
  mcpClient: /^claude-code/,
  panelCommand: 'claude-vscode.editor.open',
  hooks: claudeHooks,
  readStatus: readClaudeStatus,
  setup: claudeSetup,
};
