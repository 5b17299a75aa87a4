import type { Agent } from '../../agent';
import { kimiHooks } from './events';
import { FOLDER_NAME } from './files';
import { kimiSetup } from './setup';
import { kimiStatus } from './status';

export const kimi: Agent = {
  id: 'kimi',
  label: 'Kimi Code',
  command: 'kimi',
  mcpClient: /^kimi-code/,
  sharesProcess: true,
  serverArguments: ['acp', 'web'],
  resume: { args: (session) => ['--session', session], ids: /^session_[\da-f-]{36}$/ },
  home: { variable: 'KIMI_CODE_HOME', usual: FOLDER_NAME, inStatusPath: /^(.+)[\\/]sessions[\\/]wd_/ },
  hooks: kimiHooks,
  probes: { status: kimiStatus },
  setup: kimiSetup,
};
