import { realpathSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { findShell } from '../../agents/launcher/hook-runner';
import { findAgent } from '../../agents/registry';
import { firstOnPath } from '../../extension/dev/provision';
import { provideAgents } from '../support/provision';
import { until } from '../support/scratch';
import { describeWith, linuxIt, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';
import { everythingStored, Lab } from './lab';
import { claude, codex, copilot, gemini, PROGRAMS, pi, qwen } from './programs';

const CANARY = 'CANARY_7f3a';
const LINE = 'The sum adds up now';
const provided = provideAgents();

function inOrder(states, wanted) {
  return states.reduce((rest, state) => (rest[0] === state ? rest.slice(1) : rest), wanted).length === 0;
}

describeWith('real agents without a UI', provided, () => {
  describe.each(PROGRAMS)('$name', (agent) => {
    const allowTools = agent.id === 'claude' ? ['--allow-tools'] : [];

    it('moves the pet through a turn, from an awkward home, and leaks nothing', async () => {
      const home = scratch({ homeName: "Zoë O'Neil $x", env: { PRIVATE_NOTE: CANARY } });
      const lab = await Lab.start(home, provided, agent);
      await home.configure(agent.id, '--global', ...allowTools);
      const window = await HeadlessWindow.open(home, { keepsHistory: true });
      const heard = [];
      window.model.changed.on(() => heard.push(JSON.stringify([window.model.view, window.link.handover])));
      home.write(lab.sum, `${home.read(lab.sum)}// ${CANARY}\n`);
      home.write(path.join(home.project, 'package.json'), {
        scripts: { test: `echo ${CANARY} && node test.js` },
      });

      const { code, stdout, stderr } = await lab.headless(
        `${lab.fixTheBug(LINE, `npm test -- ${CANARY}`)} ${CANARY}`,
      );
      expect(code, stdout + stderr).toBe(0);
      if (agent.say) {
        const { key } = await until(() =>
          window.sessions.find((row) => row.hasEnded && row.unreadSaid === LINE),
        );
        window.link.send({ type: 'mark-read', session: key });
      }
      await window.untilState('gone');
      const recorded = () => [...window.model.past.turns.values()].flat();
      await until(() => recorded()[0]?.outcome, 'the turn in the history');
      expect(recorded()).toMatchObject([
        { agent: agent.id, label: 'shop', outcome: 'success', ...(agent.say && { said: LINE }) },
      ]);
      expect(lab.isFixed).toBe(true);
      expect(window.states).toSatisfy((states) =>
        inOrder(states, ['thinking', 'editing', 'testing', 'success']),
      );
      expect(window.states.filter((state) => /waiting|error|\+/.test(state))).toEqual([]);
      if (agent.say) {
        expect(window.speech).toEqual([LINE]);
        const counts = lab.model.requests.map((request) => request.split('a review is due').length - 1);
        expect(Math.max(...counts), 'the guidance in one request').toBe(1);
      }
      expect(lab.model.requests.join()).toContain(CANARY);
      expect(heard.join() + window.logs.join() + everythingStored(home)).not.toContain(CANARY);
    });

    it("uses a project's own setup beside the global one, as one session with the project's pet", async () => {
      const home = scratch();
      const lab = await Lab.start(home, provided, agent);
      await home.configure(agent.id, '--global', '--pet', 'bolt');
      await home.configure(agent.id, '--cwd', home.project, '--pet', 'puddle', ...allowTools);
      const window = await HeadlessWindow.open(home);
      const run = lab.headless(lab.fixTheBug(LINE));
      await window.untilState('testing', 120_000);
      expect(window.model.rows.map((row) => [row.agent, row.pet])).toEqual([[agent.id, 'puddle']]);
      expect((await run).code).toBe(0);
      if (agent.say) expect(window.speech).toEqual([LINE]);
      expect(window.link.handover.cues.filter(({ message }) => message).map(({ pet }) => pet)).not.toContain(
        'bolt',
      );
    });
  });

  linuxIt.each([
    { ...claude, file: '.claude/settings.json' },
    { ...codex, file: '.codex/hooks.json' },
    { ...gemini, file: '.gemini/settings.json' },
    { ...qwen, file: '.qwen/settings.json' },
    { ...copilot, file: '.copilot/hooks/openpets.json' },
  ])('$name runs its hooks in the shell that its definition names', async ({ file, ...agent }) => {
    const home = scratch({ env: { SHELL: firstOnPath('zsh') ?? '/bin/bash' } });
    const lab = await Lab.start(home, provided, agent);
    await home.configure(agent.id, '--global');
    const telltale = JSON.stringify(`readlink /proc/$$/exe > ${home.path('shell')}; true`);
    home.write(
      file,
      home.read(file).replace(/"[^"]*--openpets-managed[^"]*"/g, () => telltale),
    );
    await lab.headless(lab.model.script({ text: 'Hello.' }));
    const [runner] = findAgent(agent.id).setup.hookRunners.posix;
    expect(home.read('shell').trim()).toBe(realpathSync(findShell(home.machine, runner)));
  });

  it('gives Pi the /openpets command', async () => {
    const home = scratch();
    const lab = await Lab.start(home, provided, pi);
    await home.configure('pi', '--global', '--pet', 'bolt');
    const window = await HeadlessWindow.open(home);
    const answerTo = async (words) => Object.values(await lab.headless(`/openpets ${words}`)).join();
    expect(await answerTo('status')).toContain('The pet is Bolt');
    expect(await answerTo('say ~/.netrc')).toContain('rule: path');
    await answerTo('say Hello there');
    await until(() => window.speech.includes('Hello there'));
    expect(lab.model.requests).toEqual([]);
  });
});
