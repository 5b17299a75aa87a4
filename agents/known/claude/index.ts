import type { Agent } from '../../agent';
import { UUID } from '../../sessions/uuid';
import { claudeHooks } from './events';
import { claudeJobs } from './jobs';
import { claudeSetup } from './setup';
import { claudeStatus } from './status';

export const claude: Agent = {
  id: 'claude',
  label: 'Claude Code',
  command: 'claude',
  mcpClient: /^claude-code/,
  panel: {
    open: (session) => ({
      command: 'claude-vscode.editor.open',
      // Without the last argument, Claude opens a tab and rewrites the user's `claudeCode.preferredLocation`.
      args: [
        session,
        undefined,
        undefined,
        undefined,
        undefined,
        { programmatic: 'honor-preferred-location' },
      ],
    }),
  },
  background: claudeJobs,
  resume: {
    args: (session) => ['--resume', session],
    ids: UUID,
    ownWorktree: /[\\/]\.claude[\\/]worktrees[\\/].+$/,
  },
  home: { variable: 'CLAUDE_CONFIG_DIR', usual: '.claude', inStatusPath: /^(.+)[\\/]sessions$/ },
  // It does not wait for its StopFailure hook.
  failsSilently: true,
  hooks: claudeHooks,
  probes: { status: claudeStatus },
  setup: claudeSetup,
};
