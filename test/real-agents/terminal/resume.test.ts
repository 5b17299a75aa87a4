import { once } from 'node:events';
import { cpSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { expect, it } from 'vitest';
import { resumeLaunch } from '../../../extension/commands/sessions/launch';
import { terminalProcess } from '../../../extension/commands/sessions/terminal-process';
import { allOf, provideAgents, provideTmux } from '../../support/provision';
import { until } from '../../support/scratch';
import { describeWith, scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';
import { held } from '../fake-model';
import { asEditorStarts, Lab } from '../lab';
import { codex, openCode2, PROGRAMS } from '../programs';

const provided = allOf(provideAgents(), provideTmux());

const ANSWER = 'The walrus is noted.';

/** Gives the variable under which the agent finds its files in their new place. */
function moveConfig(home, { variable, files }) {
  for (const [from, to] of Object.entries(files)) {
    cpSync(home.path(from), home.path('work config', to), { recursive: true });
    rmSync(home.path(from), { recursive: true });
  }
  return { [variable]: home.path('work config') };
}

/** Without `--standalone`, OpenCode 2 starts a service that outlives it, on a port that is the same for every home. */
async function ownService(home) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  home.write('.config/opencode/service.json', { port: server.address().port });
  server.close();
  home.cleanUps.push(() => home.run(path.join(home.bin, 'opencode'), ['service', 'stop']));
}

describeWith('resuming a real agent', provided, () => {
  it.each(PROGRAMS)(
    '$name sends nothing until the user types, then its earlier turn, as the same session',
    async (agent) => {
      // Left to choose, Gemini asks a model that is not scripted.
      const home = scratch({ env: { GEMINI_MODEL: 'gemini-2.5-flash' } });
      const lab = await Lab.start(home, provided, agent);
      if (agent === openCode2) await ownService(home);
      await home.configure(agent.id, '--global');
      const window = await HeadlessWindow.open(home, { keepsHistory: true });
      const env = agent.movedHome && moveConfig(home, agent.movedHome);

      const answer = held({ text: ANSWER });
      const first = lab.model.script(answer);
      const run = home.run(path.join(home.bin, agent.id), agent.headless(first), { env });
      const { key } = await window.untilState('thinking', 90_000);
      window.link.send({ type: 'rename', session: key, name: 'billing' });
      await until(() => window.sessions[0].label === 'billing');
      const [{ id }] = window.saved;
      answer.release();
      expect((await run).code).toBe(0);
      await until(() => window.saved.every(({ hasEnded }) => hasEnded), 'its end');

      const turns = () => window.model.past.turns.get(key) ?? [];
      const past = await until(() => turns().find(({ outcome }) => outcome), 'its turn in the history');
      const launch = resumeLaunch({ machine: home.machine, agentCommands: {} }, past, true);
      lab.model.requests.length = 0;
      const command = asEditorStarts(terminalProcess(home.machine, launch));
      const terminal = await lab.inTerminal(command, agent === codex ? /Hooks need review/ : /walrus/);
      if (agent === codex) {
        terminal.tmux('send-keys', 'Down');
        await terminal.press('Enter');
        await terminal.untilDialog(/walrus/);
      }
      if (agent.tellsOfResume)
        expect(await window.untilState('idle')).toMatchObject({ id, label: 'billing' });
      expect(lab.model.requests).toEqual([]);

      const reply = held({ text: 'Noted again.' });
      const second = lab.model.script(reply);
      await terminal.submit(second);
      await until(
        () => reply.isReached,
        () => terminal.screen,
      );
      expect(lab.model.requests).toContainEqual(expect.stringMatching(`${first}.*${ANSWER}.*${second}`));
      await window.untilState('thinking');
      expect(window.sessions).toMatchObject([{ id, label: 'billing' }]);
      expect(window.sessions[0].isHeadless).toBeUndefined();
      reply.release();
      await until(() => turns().filter(({ outcome }) => outcome).length > 1, 'both turns');
      expect(turns()).toMatchObject(Array(2).fill({ label: 'billing', outcome: 'success' }));
    },
  );
});
