import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { isBusy } from '../../../pets/reactions';
import { allOf, provideAgents, provideTmux } from '../../support/provision';
import { sleep, until } from '../../support/scratch';
import { describeWith, scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';
import { held } from '../fake-model';
import { Lab, Tmux } from '../lab';
import { claude, codex, copilot } from '../programs';

const provided = allOf(provideAgents(), provideTmux());
const SLOW = { timeout: 20_000 };
/** Sends the agent back once for each file `block`, after longer than we hold a success. */
const STOP_HOOK = `cat >/dev/null; rm block 2>/dev/null || exit 0; sleep 2; echo '{"decision":"block","reason":"Go on"}'`;

async function connected(agent) {
  const home = scratch();
  const lab = await Lab.start(home, provided, agent);
  await home.configure(agent.id, '--global');
  return { home, lab, window: await HeadlessWindow.open(home) };
}

function addStopHook(lab, file) {
  lab.editJson(file, ({ hooks }) => hooks.Stop.push({ hooks: [{ type: 'command', command: STOP_HOOK }] }));
}

/** Plays a turn up to the model's last reply, and then to its end. Nothing before that may ask for the user. */
async function expectOneEnd(window, begin, meanwhile = () => undefined) {
  const [end, states, alerts] = [held(), window.states.length, window.alerts.length];
  await begin(end);
  await meanwhile();
  await until(() => end.isReached, 'the last request', 60_000);
  await expect.poll(() => window.sessions, SLOW).toMatchObject([{ state: expect.toSatisfy(isBusy) }]);
  expect(window.alerts.slice(alerts)).toEqual([]);
  end.release();
  const { key } = await window.untilState('success');
  await expect.poll(() => window.alerts.slice(alerts), SLOW).toEqual([key]);
  expect(window.states.slice(states).filter((state) => /success|waiting|error|\+/.test(state))).toEqual([
    'success',
  ]);
}

function expectStopHookHeeded({ home, lab, window }, terminal) {
  home.write(path.join(home.project, 'block'), '');
  return expectOneEnd(window, (end) => terminal.submit(lab.model.script({ text: 'Too early.' }, end)));
}

/** `command` gives the command line that runs an agent with a prompt. */
function expectFolded({ lab, window }, terminal, command) {
  const inner = held();
  const step = lab.agent.shell(command(lab.model.script(inner)));
  return expectOneEnd(
    window,
    (end) => terminal.submit(lab.model.script(step, end)),
    async () => {
      await until(
        () => inner.isReached,
        () => terminal.screen,
        60_000,
      );
      await expect.poll(() => window.sessions, SLOW).toMatchObject([{ agent: lab.agent.id, subagents: 1 }]);
      inner.release();
    },
  );
}

describeWith('real ends of real agents', provided, () => {
  it("Claude Code: another tool's Stop hook, agents in its shell, and Ctrl+Z", async () => {
    const setting = await connected(claude);
    const { home, lab, window } = setting;
    lab.with(codex);
    await home.configure('codex', '--global');
    addStopHook(lab, '.claude/settings.json');
    lab.editJson('.claude/settings.json', ({ permissions }) =>
      permissions.allow.push('Bash(claude:*)', 'Bash(codex:*)'),
    );
    const terminal = new Tmux(home, ['bash', '--norc', '-i']);
    await terminal.submit('claude');
    await terminal.untilDialog(claude.ready);

    await expectStopHookHeeded(setting, terminal);
    // Codex repeats its prompt on stderr, which the model would take for a new one.
    for (const { id, headless } of [claude, codex])
      await expectFolded(setting, terminal, (prompt) => `${id} ${headless(prompt).join(' ')} 2>/dev/null`);

    const end = held();
    await terminal.submit(lab.model.script(end));
    await window.untilState('thinking');
    await terminal.press('C-z');
    await expect.poll(() => window.sessions, SLOW).toMatchObject([{ suspended: true }]);
    await terminal.submit('fg');
    await expect
      .poll(() => window.sessions.map(({ state, suspended }) => [state, !suspended]), SLOW)
      .toEqual([['thinking', true]]);
    end.release();
    await window.untilState('success');
  });

  it("Codex: another tool's Stop hook, a request that its reviewer allows, and a goal", async () => {
    const setting = await connected(codex);
    const { home, lab, window } = setting;
    addStopHook(lab, '.codex/hooks.json');
    home.write(
      '.codex/config.toml',
      `approvals_reviewer = "auto_review"\n${home.read('.codex/config.toml')}`,
    );
    const terminal = await lab.interactive();
    await expectStopHookHeeded(setting, terminal);

    // The reviewer takes longer than a wait needs to show.
    lab.model.asides.set(/judging one planned/, () =>
      sleep(2000).then(() => ({ text: '{"outcome":"allow"}' })),
    );
    await expectOneEnd(window, (end) => terminal.submit(lab.model.script(lab.asking('touch allowed'), end)));
    expect(existsSync(path.join(home.project, 'allowed'))).toBe(true);

    // Each round repeats the goal, so its steps cannot be counted from the prompt.
    await expectOneEnd(window, (end) => {
      const slowly = (text) => () => sleep(1500).then(() => ({ text }));
      const steps = [
        slowly('One.'),
        slowly('Two.'),
        () => codex.call('goals__update_goal', { status: 'complete' }),
      ];
      const next = () => (steps.shift() ?? end)();
      return terminal.submit(`/goal ${lab.model.script(next, next, next, next)}`);
    });
  });

  it("Copilot CLI: another tool's Stop hook", async () => {
    const setting = await connected(copilot);
    setting.home.write('.copilot/hooks/other.json', {
      version: 1,
      hooks: { agentStop: [{ type: 'command', bash: STOP_HOOK }] },
    });
    await expectStopHookHeeded(setting, await setting.lab.interactive());
  });
});
