import { BUG, FIX, KEY } from './common';

export const copilot = {
  name: 'Copilot CLI',
  id: 'copilot',
  program: '.bin/copilot',
  headless: (prompt) => ['--trust-folder', '--allow-all-tools', '-p', prompt],
  ready: /commands.*help/,
  contextLimit: 128_000,
  movedHome: { variable: 'COPILOT_HOME', files: { '.copilot': '.' } },
  prepare(scratch, url) {
    scratch.write('.copilot/config.json', { trustedFolders: [scratch.project], banner: 'never' });
    return {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: 'fake-model',
    };
  },
  edit: (file) => [{ tool: 'edit', input: { path: file, old_str: BUG, new_str: FIX } }],
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  read: (file) => ({ tool: 'view', input: { path: file } }),
  write: (file, content) => ({ tool: 'create', input: { path: file, file_text: content } }),
  say: (message) => ({ tool: 'openpets-openpets_say', input: { message } }),
  approvalPrompt: /Do you want to run/,
};
