import type { Agent } from '../../agent';
import { claudeHooks } from './events';
import { readClaudeStatus } from './status-file';

export const claude: Agent = {
  id: 'claude',
  label: 'Claude Code',
  command: 'claude',
  mcpClient: /^claude-code/,
  panelCommand: 'claude-vscode.editor.open',
  hooks: claudeHooks,
  readStatus: readClaudeStatus,
};
