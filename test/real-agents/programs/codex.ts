import { BUG, FIX, KEY } from './common';

export const codex = {
  name: 'Codex',
  id: 'codex',
  program: '.bin/codex',
  headless: (prompt) => ['exec', '--dangerously-bypass-hook-trust', '-s', 'danger-full-access', prompt],
  interactive: ['--dangerously-bypass-hook-trust'],
  ready: /Ask Codex|\? for shortcuts/,
  contextLimit: 258_400,
  movedHome: { variable: 'CODEX_HOME', files: { '.codex': '.' } },
  prepare(scratch, url) {
    scratch.write(
      '.codex/config.toml',
      `# Offline, against the scripted model.
model = "gpt-6-sol"
model_provider = "fake"
check_for_update_on_startup = false
analytics = { enabled = false }
feedback = { enabled = false }
otel = { exporter = "none", metrics_exporter = "none" }

[features]
plugins = false
apps = false
daemon_updates = false
daemon_auto_start = false

[model_providers.fake]
name = "fake"
base_url = "${url}/v1"
env_key = "FAKE_API_KEY"
wire_api = "responses"

[projects."${scratch.project}"]
trust_level = "trusted"
`,
    );
    return { FAKE_API_KEY: KEY };
  },
  call: (name, input) => ({
    tool: 'exec',
    namespace: 'functions',
    input: `text(await tools.${name}(${JSON.stringify(input)}))`,
  }),
  edit: () => [
    codex.call(
      'apply_patch',
      `*** Begin Patch\n*** Update File: sum.js\n@@\n-module.exports = (a, b) => ${BUG};\n+module.exports = (a, b) => ${FIX};\n*** End Patch\n`,
    ),
  ],
  write: (_, content) =>
    codex.call(
      'apply_patch',
      `*** Begin Patch\n*** Add File: large.js\n${content.replace(/^(?=.)/gm, '+')}*** End Patch\n`,
    ),
  shell: (cmd) => codex.call('exec_command', { cmd }),
  shellWithApproval: (cmd) =>
    codex.call('exec_command', { cmd, sandbox_permissions: 'require_escalated', justification: 'May I?' }),
  say: (message) => codex.call('mcp__openpets__openpets_say', { message }),
  approvalPrompt: /Would you like to run/,
};
