import { BUG, FIX, KEY } from './common';

export const qwen = {
  name: 'Qwen Code',
  id: 'qwen',
  program: '.bin/qwen',
  headless: (prompt) => ['--approval-mode', 'yolo', '-p', prompt],
  ready: /Type your message/,
  approvalPrompt: /Yes, allow once/,
  movedHome: { variable: 'QWEN_HOME', files: { '.qwen': '.' } },
  tellsOfResume: true,
  prepare(scratch, url) {
    scratch.write('.qwen/settings.json', {
      general: { enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: 'openai' } },
      tools: { approvalMode: 'default', useRipgrep: false },
      // It would ask the model for the user's next prompt, and an Enter would send that.
      ui: { enableFollowupSuggestions: false },
    });
    return { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `${url}/v1`, OPENAI_MODEL: 'fake-model' };
  },
  edit: (file) => [
    { tool: 'read_file', input: { file_path: file } },
    { tool: 'edit', input: { file_path: file, old_string: BUG, new_string: FIX } },
  ],
  read: (file) => ({ tool: 'read_file', input: { file_path: file } }),
  write: (file, content) => ({ tool: 'write_file', input: { file_path: file, content } }),
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  say: (message) => ({ tool: 'mcp__openpets__openpets_say', input: { message } }),
};
