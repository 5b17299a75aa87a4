import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { allOf, provideAgents, provideTmux } from '../../support/provision';
import { sleep, until } from '../../support/scratch';
import { describeWith, scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';
import { HANG } from '../fake-model';
import { Lab } from '../lab';
import { claude, codex, copilot, gemini, qwen } from '../programs';

const provided = allOf(provideAgents(), provideTmux());

async function connected(agent, ...flags) {
  const home = scratch();
  const lab = await Lab.start(home, provided, agent);
  await home.configure(agent.id, '--global', ...flags);
  const asking = (command) => lab.model.script(lab.asking(command));
  return { home, lab, asking };
}

describeWith('real agents in a terminal', provided, () => {
  describe.each([claude, codex, gemini, copilot, qwen])('$name', (agent) => {
    const interruptKey = agent === copilot ? 'C-c' : 'Escape';

    it('is right after approval, Esc, denial, an API error and a kill', async () => {
      const { home, lab, asking } = await connected(agent);
      const window = await HeadlessWindow.open(home);
      const terminal = await lab.interactive();

      await terminal.submit(asking('touch approved; sleep 120'));
      await Promise.all([window.untilState('waiting'), terminal.untilDialog(agent.approvalPrompt)]);
      expect(window.sessions).toMatchObject([{ subject: 'command', placeKind: 'tmux' }]);
      expect(window.saved[0]).toMatchObject({ tmuxSocket: terminal.socket });
      expect(window.sessions[0].isHeadless).toBeUndefined();
      await terminal.press('Enter');
      await window.untilState('running');
      await terminal.press(interruptKey);
      await window.untilState('idle');

      await terminal.submit(asking('touch denied'));
      await Promise.all([window.untilState('waiting'), terminal.untilDialog(agent.approvalPrompt)]);
      await terminal.press('Escape');
      await window.untilState('idle');

      await terminal.submit(lab.model.script({ status: 400 }));
      await window.untilState('error');
      expect(window.states).not.toContain('success');
      await terminal.submit(lab.model.script({ text: 'Fine.' }));
      await window.untilState('success');

      await terminal.submit(lab.model.script(HANG));
      await window.untilState('thinking');
      await terminal.press(interruptKey);
      await window.untilState('idle');
      expect(window.states.join()).not.toContain('+');
      process.kill(-terminal.pid, 'SIGKILL');
      await window.untilState('gone');
      expect(['approved', 'denied'].map((name) => existsSync(path.join(home.project, name)))).toEqual([
        true,
        false,
      ]);
    });

    it('shows its own approval prompt and runs the tool with our home deleted', async () => {
      const { home, lab, asking } = await connected(agent);
      rmSync(home.path('.openpets-editor'), { recursive: true });
      const terminal = await lab.interactive();
      await terminal.submit(asking('touch approved'));
      await terminal.untilDialog(agent.approvalPrompt);
      expect(existsSync(path.join(home.project, 'approved'))).toBe(false);
      await terminal.press('Enter');
      await terminal.until(/All done/);
      expect(existsSync(path.join(home.project, 'approved'))).toBe(true);
      expect(terminal.screen).not.toMatch(/hook.*(?:fail|error)/i);
    });
  });

  it('Claude Code: a background subagent, /compact, /rename, /clear, /exit and a resume', async () => {
    const { home, lab } = await connected(claude);
    const window = await HeadlessWindow.open(home);
    const terminal = await lab.interactive();
    const subagent = { mayFinish: false };
    const task = lab.model.script(() =>
      until(() => subagent.mayFinish, 'the test', 60_000).then(() => ({ text: 'Sub done.' })),
    );
    await terminal.submit(
      lab.model.script(
        { tool: 'Agent', input: { description: 'Help', prompt: task, subagent_type: 'general-purpose' } },
        { text: 'Delegated.' },
      ),
    );
    await until(() => window.saved[0]?.parentStopped);
    await terminal.until(/Delegated/);
    expect(window.sessions).toMatchObject([{ subagents: 1 }]);
    expect(window.states).not.toContain('success');
    subagent.mayFinish = true;
    const { id } = await window.untilState('success');

    await terminal.submit('/compact');
    await window.untilState('idle');
    await terminal.submit('/rename auth-fix');
    await until(() => window.sessions[0].label === 'auth-fix');
    await terminal.submit('/clear');
    await until(() => window.sessions.length === 1 && window.sessions[0].id !== id);
    expect(window.sessions[0].label).toBe('auth-fix');
    await terminal.submit('/exit');
    await window.untilState('gone');
    await lab.interactive(['--resume', id]);
    expect(await window.untilState('idle')).toMatchObject({ id, unread: false });
  });

  it.each([
    [
      'Copilot CLI',
      copilot,
      (prompt) => ({
        tool: 'task',
        input: { name: 'helper', description: 'Help', prompt, agent_type: 'general-purpose' },
      }),
    ],
    [
      'Codex',
      codex,
      (message) => ({
        tool: 'spawn_agent',
        namespace: 'collaboration',
        input: { task_name: 'helper', message },
      }),
    ],
  ])('%s: a subagent is folded into its parent, whose success waits for it', async (_, agent, delegate) => {
    const { home, lab } = await connected(agent);
    const window = await HeadlessWindow.open(home);
    const subagentIsSeen = () => until(() => window.sessions[0]?.subagents === 1, 'the subagent', 60_000);
    const task = lab.model.script(() =>
      subagentIsSeen()
        .then(() => sleep(1500))
        .then(() => ({ text: 'Sub done.' })),
    );
    await (await lab.interactive()).submit(lab.model.script(delegate(task), { text: 'Delegated.' }));
    await subagentIsSeen();
    await window.untilState('success');
    expect(window.saved[0]).toMatchObject({
      children: [],
      endedChildren: [expect.any(String)],
    });
    expect(window.states.join()).not.toContain('+');
  });

  it('Claude Code: without the Interrupt hook, its status file tells of Esc', async () => {
    const { home, lab } = await connected(claude, '--command', 'false');
    expect(home.read('.claude/settings.json')).not.toContain('Interrupt');
    const window = await HeadlessWindow.open(home);
    const terminal = await lab.interactive();
    await terminal.submit(lab.model.script(HANG));
    await window.untilState('thinking');
    await terminal.press('Escape');
    await window.untilState('idle');
  });

  it('Gemini CLI: with our tools allowed, speaks without asking, and warns of nothing', async () => {
    const { home, lab } = await connected(gemini, '--allow-tools');
    const window = await HeadlessWindow.open(home);
    const terminal = await lab.interactive();
    await terminal.submit(lab.model.script(gemini.say('Hello there')));
    await window.untilState('success');
    expect(terminal.screen).not.toMatch(/warning|deprecated/i);
    expect(window.speech).toEqual(['Hello there']);
  });

  it('Codex: the doctor knows when the user has trusted the hooks, and a later configure keeps that trust', async () => {
    const { home, lab } = await connected(codex);
    const window = await HeadlessWindow.open(home);
    const diagnosis = async () =>
      JSON.stringify(JSON.parse((await home.cli(['doctor', '--json'])).stdout).codex);
    expect(await diagnosis()).toContain('untrusted');
    const terminal = await lab.interactive([], /Hooks need review/);
    for (const key of ['Down', 'Enter']) await terminal.press(key);
    await until(
      async () => !(await diagnosis()).includes('untrusted'),
      () => terminal.screen,
    );
    await home.configure('codex', '--global');
    await home.run(path.join(home.bin, 'codex'), ['exec', lab.model.script({ text: 'Fine.' })]);
    await until(() => window.states.includes('success'));
  });
});
