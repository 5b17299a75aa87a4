import { BUG, FIX, KEY } from './common';

export const gemini = {
  name: 'Gemini CLI',
  id: 'gemini',
  program: '.bin/gemini',
  headless: (prompt) => ['-m', 'gemini-2.5-flash', '--approval-mode', 'yolo', '-p', prompt],
  interactive: ['-m', 'gemini-2.5-flash'],
  ready: /Type your message/,
  movedHome: { variable: 'GEMINI_CLI_HOME', files: { '.gemini': '.gemini' } },
  tellsOfResume: true,
  prepare(scratch, url) {
    scratch.write('.gemini/trustedFolders.json', { [scratch.project]: 'TRUST_FOLDER' });
    scratch.write('.gemini/settings.json', {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
    });
    return { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_TELEMETRY_ENABLED: 'false' };
  },
  edit: (file) => [
    { tool: 'replace', input: { file_path: file, instruction: 'Fix it', old_string: BUG, new_string: FIX } },
  ],
  read: (file) => ({ tool: 'read_file', input: { file_path: file } }),
  write: (file, content) => ({ tool: 'write_file', input: { file_path: file, content } }),
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  say: (message) => ({ tool: 'mcp_openpets_openpets_say', input: { message } }),
  approvalPrompt: /Allow once/,
};
