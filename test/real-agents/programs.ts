// How to run each real agent offline, and its names for the three tools that the scripts use.

const PLATFORM = `${process.platform}-${process.arch}`;
const [BUG, FIX] = ['a - b', 'a + b'];
const KEY = 'made-up-key-00000000000000000000';
const flagsOn = (...names) => Object.fromEntries(names.map((name) => [name, '1']));

export const claude = {
  name: 'Claude Code',
  id: 'claude',
  program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
  headless: (prompt) => ['-p', prompt],
  ready: /❯/,
  approvalPrompt: /Do you want to proceed/,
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

export const openCode1 = {
  name: 'OpenCode 1',
  id: 'opencode',
  program: `opencode-${PLATFORM}/bin/opencode`,
  headless: (prompt) => ['run', '--auto', prompt],
  ready: /Ask anything/,
  approvalPrompt: /Allow once/,
  prepare(scratch, url) {
    const models = { m: { tool_call: true, limit: { context: 200_000, output: 8000 } } };
    const provider = {
      fake: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1`, apiKey: KEY }, models },
    };
    scratch.write('.config/opencode/opencode.json', {
      autoupdate: false,
      share: 'disabled',
      model: 'fake/m',
      small_model: 'fake/m',
      enabled_providers: ['fake'],
      provider,
      permission: { bash: { 'touch *': 'ask' } },
    });
    const off = [
      'AUTOUPDATE',
      'MODELS_FETCH',
      'FREE_MODELS',
      'LSP_DOWNLOAD',
      'DEFAULT_PLUGINS',
      'CLAUDE_CODE',
      'EXTERNAL_SKILLS',
    ];
    return flagsOn(...off.map((name) => `OPENCODE_DISABLE_${name}`));
  },
  edit: (file) => [{ tool: 'edit', input: { filePath: file, oldString: BUG, newString: FIX } }],
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  say: (message) => ({ tool: 'openpets_openpets_say', input: { message } }),
};

export const openCode2 = {
  ...openCode1,
  name: 'OpenCode 2',
  program: `@opencode/cli-${PLATFORM}/bin/opencode`,
  headless: (prompt) => ['run', '--standalone', prompt],
  interactive: ['--standalone'],
  edit: (file) => [{ tool: 'edit', input: { path: file, oldString: BUG, newString: FIX } }],
  shell: (command) => ({ tool: 'shell', input: { command } }),
  say: (message) => ({
    tool: 'execute',
    input: { code: `return await tools.openpets.openpets_say(${JSON.stringify({ message })})` },
  }),
};

export const pi = {
  name: 'Pi',
  id: 'pi',
  program: '.bin/pi',
  headless: (prompt) => ['--approve', '-p', prompt],
  ready: /ctrl\+o more|\(auto\)/,
  approvalPrompt: /Run it\?/,
  prepare(scratch, url) {
    // Pi has no approvals of its own.
    scratch.write(
      '.pi/agent/extensions/guard.js',
      `export default (pi) => pi.on('tool_call', async ({ input }, { ui }) => {
        if (input.command?.startsWith('touch') && !(await ui.confirm('Run it?', 'Really'))) return { block: true };
      });`,
    );
    scratch.write('.pi/agent/settings.json', {
      defaultProvider: 'fake',
      defaultModel: 'm',
      enableAnalytics: false,
      retry: { baseDelayMs: 200 },
    });
    scratch.write('.pi/agent/models.json', {
      providers: {
        fake: { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: KEY, models: [{ id: 'm' }] },
      },
    });
    return { ...flagsOn('PI_OFFLINE', 'PI_SKIP_VERSION_CHECK'), PI_TELEMETRY: '0' };
  },
  edit: (file) => [{ tool: 'edit', input: { path: file, edits: [{ oldText: BUG, newText: FIX }] } }],
  shell: (command) => ({ tool: 'bash', input: { command } }),
};

export const codex = {
  name: 'Codex',
  id: 'codex',
  program: '.bin/codex',
  headless: (prompt) => ['exec', '--dangerously-bypass-hook-trust', '-s', 'danger-full-access', prompt],
  interactive: ['--dangerously-bypass-hook-trust'],
  ready: /Ask Codex|\? for shortcuts/,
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

export const gemini = {
  name: 'Gemini CLI',
  id: 'gemini',
  program: '.bin/gemini',
  headless: (prompt) => ['-m', 'gemini-2.5-flash', '--approval-mode', 'yolo', '-p', prompt],
  interactive: ['-m', 'gemini-2.5-flash'],
  ready: /Type your message/,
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

export const copilot = {
  name: 'Copilot CLI',
  id: 'copilot',
  program: '.bin/copilot',
  headless: (prompt) => ['--trust-folder', '--allow-all-tools', '-p', prompt],
  ready: /commands.*help/,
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

export const PROGRAMS = [claude, openCode1, openCode2, pi, codex, gemini, copilot];
