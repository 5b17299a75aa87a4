import { BUG, FIX, flagsOn, KEY } from './common';

export const pi = {
  name: 'Pi',
  id: 'pi',
  program: '.bin/pi',
  headless: (prompt) => ['--approve', '-p', prompt],
  ready: /ctrl\+o more|\(auto\)/,
  approvalPrompt: /Run it\?/,
  contextLimit: 128_000,
  tellsOfResume: true,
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
