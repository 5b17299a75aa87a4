// That the agents read their files as setup and the doctor take them to.
import path from 'node:path';
import { createInterface } from 'node:readline';
import { expect, it } from 'vitest';
import { findAgent } from '../../agents/registry';
import { targetIn } from '../agents/setup/targets';
import { addWorktree, git } from '../support/git';
import { provideAgents } from '../support/provision';
import { describeWith, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';
import { Lab } from './lab';
import { claude, codex, copilot, gemini, pi, qwen } from './programs';

const provided = provideAgents();

/** The hooks that Codex finds from a folder, as its own server lists them. */
async function codexHooks(home, cwd) {
  const server = home.spawn(path.join(home.bin, 'codex'), ['app-server'], { cwd });
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 1) send({ id: 2, method: 'hooks/list', params: { cwds: [cwd] } });
    if (id === 2) return result.data[0].hooks;
  }
  throw new Error('Codex ended without an answer.');
}

function bareWorktree(home) {
  addWorktree(home);
  git(home, home.root, 'clone', '--bare', home.project, 'bare.git');
  git(home, path.join(home.root, 'bare.git'), 'worktree', 'add', '../of-bare');
  return path.join(home.root, 'of-bare');
}

describeWith('setup, as the real agents read it', provided, () => {
  it.each([addWorktree, bareWorktree])(
    'Claude Code finds our server in a worktree (%#)',
    async (makeWorktree) => {
      const home = scratch();
      await Lab.start(home, provided, claude);
      const cwd = makeWorktree(home);
      await home.configure('claude', '--cwd', cwd);
      const { code, stdout } = await home.run(path.join(home.bin, 'claude'), ['mcp', 'get', 'openpets'], {
        cwd,
      });
      expect([code, stdout]).toEqual([0, expect.stringContaining('bin/openpets')]);
    },
  );

  it.each([
    [addWorktree, 'hooks'],
    [bareWorktree, 'mcp,hooks'],
  ])(
    'Codex finds our hooks in a worktree (%#), and we agree with it on their trust',
    async (makeWorktree, parts) => {
      const home = scratch();
      await Lab.start(home, provided, codex);
      const cwd = makeWorktree(home);
      const append = (text) => home.write('.codex/config.toml', text, { flag: 'a' });
      append(`[projects."${cwd}"]\ntrust_level = "trusted"\n`);
      await home.configure('codex', '--cwd', cwd, '--only', parts);
      const { inspect } = targetIn({ agent: findAgent('codex'), scope: 'project' }, home, cwd);
      const verdicts = async () => {
        const { obstacle } = inspect().find(({ part }) => part === 'hooks');
        const ours = (await codexHooks(home, cwd)).filter(({ command }) => command.includes('openpets'));
        return [ours.length, ours.every(({ trustStatus }) => trustStatus === 'trusted'), obstacle?.problem];
      };
      expect(await verdicts()).toEqual([10, false, expect.stringContaining('untrusted')]);
      for (const { key, currentHash } of await codexHooks(home, cwd))
        append(`[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
      expect(await verdicts()).toEqual([10, true, undefined]);
      const { file } = inspect().find(({ part }) => part === 'hooks');
      home.write(
        file,
        home.read(file).replace('"Stop": [', '$&{ "hooks": [{ "type": "command", "command": "true" }] },'),
      );
      expect(await verdicts()).toEqual([10, false, expect.stringContaining('another tool moved them')]);
    },
  );

  it.each([
    ['claude', claude, '../shop/.claude/settings.json', { disableAllHooks: true }],
    ['gemini', gemini, '../shop/.gemini/settings.json', { hooksConfig: { disabled: ['openpets'] } }],
    ['qwen', qwen, '../shop/.qwen/settings.json', { disableAllHooks: true }],
    ['copilot', copilot, '../shop/.claude/settings.json', { disableAllHooks: true }],
    ['codex', codex, '../shop/.codex/config.toml', '[features]\nhooks = false\n'],
    [
      'pi',
      pi,
      '.pi/agent/settings.json',
      {
        defaultProvider: 'fake',
        defaultModel: 'm',
        enableAnalytics: false,
        extensions: ['-extensions/openpets.js'],
      },
    ],
  ])('%s is silent with the switch that the doctor blames', async (id, program, file, setting) => {
    const home = scratch();
    const lab = await Lab.start(home, provided, program);
    home.write(file, setting);
    await home.configure(id, '--global', '--only', id === 'pi' ? 'plugin' : 'hooks');
    const window = await HeadlessWindow.open(home);
    expect((await lab.headless(lab.model.script({ text: 'Hello.' }))).code).toBe(0);
    const { code, stdout } = await home.cli(['doctor']);
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(new RegExp(`${path.basename(file)}:\\d+: It is switched off`)),
    ]);
    expect(window.model.view.lastEvents).toEqual({});
  });
});
