import { workspaceKey } from '../../../agents/known/kimi/files';
import { BUG, FIX, flagsOn, KEY } from './common';

export const kimi = {
  name: 'Kimi Code',
  id: 'kimi',
  program: '.bin/kimi',
  headless: (prompt) => ['-p', prompt],
  ready: /context: /,
  movedHome: { variable: 'KIMI_CODE_HOME', files: { '.kimi-code': '.' } },
  tellsOfResume: true,
  prepare(scratch, url) {
    scratch.write(`.kimi-code/workspace-trust/${workspaceKey(scratch.project)}`, {
      root: scratch.project,
      trustedAt: 1,
    });
    scratch.write(
      '.kimi-code/config.toml',
      `default_model = "m"
telemetry = false

[providers.fake]
type = "openai"
base_url = "${url}/v1"
api_key = "${KEY}"

[models.m]
provider = "fake"
model = "m"
max_context_size = 128000
`,
    );
    return {
      ...flagsOn('KIMI_DISABLE_TELEMETRY', 'KIMI_CODE_NO_AUTO_UPDATE'),
      KIMI_CODE_MODEL_CATALOG_REFRESH_ON_START: '0',
    };
  },
  edit: (file) => [
    { tool: 'Read', input: { path: file } },
    { tool: 'Edit', input: { path: file, old_string: BUG, new_string: FIX } },
  ],
  read: (file) => ({ tool: 'Read', input: { path: file } }),
  write: (file, content) => ({ tool: 'Write', input: { path: file, content } }),
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  say: (message) => ({ tool: 'mcp__openpets__openpets_say', input: { message } }),
  approvalPrompt: /Approve once/,
};
