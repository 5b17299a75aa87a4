import { BUG, FIX, flagsOn, KEY, PLATFORM } from './common';

/** What has a variable that switches it off. */
export const OFFLINE = [
  'AUTOUPDATE',
  'MODELS_FETCH',
  'FREE_MODELS',
  'LSP_DOWNLOAD',
  'DEFAULT_PLUGINS',
  'CLAUDE_CODE',
  'EXTERNAL_SKILLS',
];

export function offlineConfig(url) {
  const models = { m: { tool_call: true, limit: { context: 200_000, output: 8000 } } };
  return {
    autoupdate: false,
    share: 'disabled',
    model: 'fake/m',
    small_model: 'fake/m',
    enabled_providers: ['fake'],
    provider: {
      fake: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1`, apiKey: KEY }, models },
    },
    permission: { bash: { 'touch *': 'ask' } },
  };
}

export const openCode1 = {
  name: 'OpenCode 1',
  id: 'opencode',
  program: `opencode-${PLATFORM}/bin/opencode`,
  headless: (prompt) => ['run', '--auto', prompt],
  ready: /Ask anything/,
  approvalPrompt: /Allow once/,
  contextLimit: 200_000,
  prepare(scratch, url) {
    scratch.write('.config/opencode/opencode.json', offlineConfig(url));
    return flagsOn(...OFFLINE.map((name) => `OPENCODE_DISABLE_${name}`));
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
