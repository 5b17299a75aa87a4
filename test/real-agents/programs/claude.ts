import { BUG, FIX, flagsOn, KEY, PLATFORM } from './common';

export const claude = {
  name: 'Claude Code',
  id: 'claude',
  program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
  headless: (prompt) => ['-p', prompt],
  ready: /❯/,
  approvalPrompt: /Do you want to proceed/,
  contextLimit: 1_000_000,
  movedHome: { variable: 'CLAUDE_CONFIG_DIR', files: { '.claude': '.', '.claude.json': '.claude.json' } },
  tellsOfResume: true,
  prepare(scratch, url) {
    const customApiKeyResponses = { approved: [KEY.slice(-20)], rejected: [] };
    scratch.write('.claude.json', {
      hasCompletedOnboarding: true,
      hasSeenAutoDefaultNudge: true,
      theme: 'dark',
      customApiKeyResponses,
      projects: { [scratch.project]: { hasTrustDialogAccepted: true } },
    });
    scratch.write('.claude/settings.json', {
      permissions: { defaultMode: 'default', allow: ['Edit', 'Write', 'Bash(npm test:*)'] },
    });
    const off = [
      'CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC',
      'DISABLE_TELEMETRY',
      'DISABLE_ERROR_REPORTING',
      'DISABLE_AUTOUPDATER',
      'CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL',
    ];
    return {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_MAX_RETRIES: '1',
      ...flagsOn(...off),
    };
  },
  edit: (file) => [
    { tool: 'Read', input: { file_path: file } },
    { tool: 'Edit', input: { file_path: file, old_string: BUG, new_string: FIX } },
  ],
  read: (file) => ({ tool: 'Read', input: { file_path: file } }),
  write: (file, content) => ({ tool: 'Write', input: { file_path: file, content } }),
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  say: (message) => ({ tool: 'mcp__openpets__openpets_say', input: { message } }),
};
