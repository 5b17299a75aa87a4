import type { Agent } from '../../agent';
import { hasFlag } from '../../payloads/flags';
import { UUID } from '../../sessions/uuid';
import { copilotHooks } from './events';
import { copilotSetup } from './setup';
import { copilotStatus } from './status';

export const copilot: Agent = {
  id: 'copilot',
  label: 'Copilot',
  command: 'copilot',
  mcpClient: /^(?:copilot|Visual Studio Code)/i,
  sharesProcess: true,
  serverArguments: ['--server', '--headless', '--acp'],
  panel: { open: () => ({ command: 'workbench.action.chat.open', args: [] }), showsAnySession: true },
  resume: { args: (session) => [`--resume=${session}`], ids: UUID },
  home: { variable: 'COPILOT_HOME', usual: '.copilot', inStatusPath: /^(.+)[\\/]session-state[\\/]/ },
  isHeadlessCommand: (args) => hasFlag(args, '-p', '--prompt') && !hasFlag(args, '-i', '--interactive'),
  hooks: copilotHooks,
  probes: { status: copilotStatus },
  setup: copilotSetup,
};
