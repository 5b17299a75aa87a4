import { rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { provideAgents } from '../support/provision';
import { describeWith, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';
import { Lab } from './lab';
import { PROGRAMS } from './programs';

const provided = provideAgents();

describeWith('real agents without a UI, when something is amiss', provided, () => {
  describe.each(PROGRAMS)('$name', (agent) => {
    it('keeps its row when the model fails, marked as headless and with the cause, until it is read', async () => {
      const home = scratch();
      const lab = await Lab.start(home, provided, agent);
      await home.configure(agent.id, '--global');
      const window = await HeadlessWindow.open(home);
      await lab.headless(lab.model.script({ status: 401 }));
      // Without a UI, Gemini never tells why, and Claude's exit may kill the hook that does.
      const reason = ['gemini', 'claude'].includes(agent.id) ? expect.any(String) : 'sign-in';
      await expect
        .poll(() => window.sessions, { timeout: 20_000 })
        .toMatchObject([{ label: 'shop', state: 'error', reason, isHeadless: true, hasEnded: true }]);
      expect(window.states).not.toContain('success');
      window.link.send({ type: 'mark-read', session: window.sessions[0].key });
      await window.untilState('gone');
    });

    it.each(['the editor closed', 'our home deleted'])('works as ever with %s', async (situation) => {
      const home = scratch();
      const lab = await Lab.start(home, provided, agent);
      await home.configure(agent.id, '--global');
      if (situation.includes('deleted')) rmSync(home.path('.openpets-editor'), { recursive: true });
      // A payload this large does not fit a pipe, so a hook that leaves at once breaks the agent's write.
      const padding = '// padding\n'.repeat(30_000);
      const large = agent.write?.(path.join(home.project, 'large.js'), padding);
      if (!large) home.write(lab.sum, home.read(lab.sum) + padding);
      const { code, stdout, stderr } = await lab.headless(
        lab.model.script(...agent.edit(lab.sum), agent.shell('npm test'), ...(large ? [large] : [])),
      );
      expect(code, stdout + stderr).toBe(0);
      expect(lab.isFixed).toBe(true);
      expect(stdout).toContain('All done.');
      expect(stdout + stderr).not.toMatch(/hook.*(?:fail|error)|EPIPE|plugin.*error/i);
    });
  });
});
