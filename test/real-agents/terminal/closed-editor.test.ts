import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { inboxFolder, markersAmong } from '../../../agents/inbox/folder';
import { namesIn } from '../../../pets/base/folder-names';
import { isBusy } from '../../../pets/reactions';
import { allOf, provideAgents, provideTmux } from '../../support/provision';
import { until } from '../../support/scratch';
import { describeWith, scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';
import { HANG, held } from '../fake-model';
import { everythingStored, Lab } from '../lab';
import { claude, codex, openCode1, PROGRAMS } from '../programs';

const CANARY = 'CANARY_7f3a';
const TOGETHER = [claude, codex, openCode1];
const SLOW = { timeout: 20_000 };
const provided = allOf(provideAgents(), provideTmux());

/** One agent in its terminal, with a turn that asks to make a file. */
class Run {
  static async start(lab) {
    const terminal = await lab.interactive();
    return Object.assign(new Run(), { lab, terminal, file: `${CANARY}-${terminal.pid}` });
  }

  get request() {
    return this.lab.asking(`touch ${this.file}`);
  }

  get hasFile() {
    return existsSync(path.join(this.lab.scratch.project, this.file));
  }

  async prompt(...steps) {
    this.promptedAt = Date.now();
    await this.terminal.submit(`${this.lab.model.script(...steps)} ${CANARY}`);
  }

  async untilBlocked() {
    await this.terminal.untilDialog(this.lab.agent.approvalPrompt);
    this.blockedAt = Date.now();
    expect(this.hasFile).toBe(false);
  }

  async approve() {
    await this.terminal.press('Enter');
    await until(
      () => this.hasFile,
      () => this.terminal.screen,
    );
  }

  async untilDone() {
    await this.terminal.until(/All done/);
    expect(this.terminal.screen).not.toMatch(/(?:hook|plugin|extension).*(?:fail|error)/i);
  }

  /** Found by its process. */
  rowIn(window) {
    return window.sessions.find(({ process }) => process?.lineage.includes(this.terminal.pid));
  }

  async expectRow(window, wanted) {
    await expect.poll(() => this.rowIn(window), SLOW).toMatchObject({ agent: this.lab.agent.id, ...wanted });
  }

  async expectWait(window) {
    await this.expectRow(window, { state: 'waiting', reason: 'approval' });
    const { since } = this.rowIn(window);
    expect(since, this.lab.agent.name).toBeGreaterThan(this.promptedAt);
    expect(since, this.lab.agent.name).toBeLessThanOrEqual(this.blockedAt);
  }
}

/** Once the hooks have left their events, none of which may hold a word of a prompt or a command. */
async function reopen(home) {
  const names = () => namesIn(inboxFolder(home.machine));
  await until(() => markersAmong(names()).length === 0, names);
  expect(everythingStored(home).includes(CANARY)).toBe(false);
  return HeadlessWindow.open(home);
}

async function expectAlerts(window, runs) {
  const keys = runs.map((run) => run.rowIn(window).key);
  await expect.poll(() => window.alerts.toSorted(), SLOW).toEqual(keys.toSorted());
}

describeWith('real agents while the editor is closed', provided, () => {
  it('Claude Code, Codex and OpenCode: every wait, answer and end is known when it opens', async () => {
    const home = scratch();
    const claudeLab = await Lab.start(home, provided, claude);
    const [codexLab, openCodeLab] = [claudeLab.with(codex), claudeLab.with(openCode1)];
    for (const { id } of TOGETHER) await home.configure(id, '--global');
    const first = await HeadlessWindow.open(home);
    const early = await Run.start(claudeLab);
    const request = held(early.request);
    await early.prompt(request);
    await first.untilState('thinking');
    first.close();

    request.release();
    await early.untilBlocked();
    const [late, [finished, answered]] = await Promise.all([
      Promise.all([codexLab, openCodeLab].map(Run.start)),
      Promise.all([claudeLab, claudeLab].map(Run.start)),
    ]);
    const blocked = [early, ...late];
    await Promise.all([
      ...late.map((run) => run.prompt(run.request).then(() => run.untilBlocked())),
      finished.prompt().then(() => finished.untilDone()),
      answered.prompt(answered.request, HANG).then(() => answered.untilBlocked()),
    ]);
    await answered.approve();

    const second = await reopen(home);
    for (const run of blocked) await run.expectWait(second);
    await finished.expectRow(second, { state: 'success', unread: true });
    await answered.expectRow(second, { state: expect.toSatisfy(isBusy) });
    await expectAlerts(second, [...blocked, finished]);
    expect(second.sessions).toHaveLength(5);
    second.close();

    await Promise.all(blocked.map((run) => run.approve().then(() => run.untilDone())));
    const third = await reopen(home);
    for (const run of blocked) await run.expectRow(third, { state: 'success', unread: true });
    await expectAlerts(third, blocked);
    expect(third.sessions).toHaveLength(5);
  });

  it.each(PROGRAMS.filter((agent) => !TOGETHER.includes(agent)))(
    '$name: its wait is known, and then its end',
    async (agent) => {
      const home = scratch();
      const lab = await Lab.start(home, provided, agent);
      await home.configure(agent.id, '--global');
      (await HeadlessWindow.open(home)).close();
      const run = await Run.start(lab);
      await run.prompt(run.request);
      await run.untilBlocked();

      const second = await reopen(home);
      await run.expectWait(second);
      await expectAlerts(second, [run]);
      second.close();

      await run.approve();
      await run.untilDone();
      const third = await reopen(home);
      await run.expectRow(third, { state: 'success', unread: true });
      await expectAlerts(third, [run]);
      expect(third.sessions).toHaveLength(1);
    },
  );
});
