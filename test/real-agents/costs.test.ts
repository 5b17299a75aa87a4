// What the agents are spared, and what they tell of their context.
import { describe, expect, it } from 'vitest';
import { provideAgents } from '../support/provision';
import { until } from '../support/scratch';
import { describeWith, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';
import { HANG, held } from './fake-model';
import { Lab } from './lab';
import { claude, copilot, gemini, PROGRAMS } from './programs';

const provided = provideAgents();

async function connected(agent, ...flags) {
  const home = scratch();
  const lab = await Lab.start(home, provided, agent);
  await home.configure(agent.id, '--global', ...flags);
  return { home, lab, window: await HeadlessWindow.open(home) };
}

describeWith('real agents without a UI', provided, () => {
  describe.each(PROGRAMS.filter(({ contextLimit }) => contextLimit))('$name', (agent) => {
    it('has its row marked in the middle of a turn once its context is past 85%, and not before', async () => {
      const { home, lab, window } = await connected(agent);
      // Else it would compact by itself.
      Object.assign(home.env, { DISABLE_AUTO_COMPACT: '1' });
      const using = (percent) => ({
        ...agent.shell(`sleep 2 # ${percent}`),
        tokens: Math.round((agent.contextLimit * percent) / 100),
      });
      const under = held(using(86));
      void lab.headless(lab.model.script(using(79), under, using(86), HANG));
      await until(() => under.isReached, 'the first tool', 120_000);
      expect(window.sessions[0].isContextFull).toBeUndefined();
      under.release();
      await expect.poll(() => window.sessions, { timeout: 20_000 }).toMatchObject([{ isContextFull: true }]);
    });
  });

  it.each([gemini, copilot])(
    '$name runs one hook for a read, which still shows, and two for a command',
    async (agent) => {
      const { lab, window } = await connected(agent);
      const heard = [];
      window.onEachEvent(({ kind, activity }) => activity && heard.push(`${kind} ${activity}`));
      const shown = () => window.untilState('working').then(() => agent.shell('echo 1'));
      await lab.headless(lab.model.script(agent.read(lab.sum), shown));
      expect(heard).toEqual(['tool-end working', 'tool-start running', 'tool-end running']);
    },
  );

  it('Claude Code gets at most 1,600 characters more, and the guidance once from the server alone too', async () => {
    const { home, lab } = await connected(claude);
    const request = async () => {
      await lab.headless(lab.model.script({ text: 'Hello.' }));
      return lab.model.requests.findLast((text) => text.includes('"tools"'));
    };
    const whole = await request();
    await home.configure('claude', '--global', '--remove', '--only', 'instructions');
    expect((await request()).match(/a review is due/g)).toHaveLength(1);
    await home.configure('claude', '--global', '--remove');
    expect(whole.length - (await request()).length).toBeLessThanOrEqual(1600);
  });
});
