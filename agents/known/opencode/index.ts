import type { Agent } from '../../agent';
import { openCodeSetup } from './setup';

export const openCode: Agent = {
  id: 'opencode',
  label: 'OpenCode',
  command: 'opencode',
  mcpClient: /^opencode/i,
  reportsEveryEnd: true,
  sharesProcess: true,
  serverArguments: ['--service', 'acp'],
  resume: { args: (session) => ['--session', session], ids: /^ses_/ },
  setup: openCodeSetup,
};
