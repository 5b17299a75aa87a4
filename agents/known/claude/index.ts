import type { Agent } from '../../agent';
import { claudeHooks } from './events';
import { claudeSetup } from './setup';
import { claudeStatus } from './status';

export const claude: Agent = {
  id: 'claude',
  label: 'Claude Code',
  command: 'claude',
  mcpClient: /^claude-code/,
  panelCommand: 'claude-vscode.editor.open',
  hooks: claudeHooks,
  probes: { status: claudeStatus },
  setup: claudeSetup,
};
