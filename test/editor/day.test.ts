// One working day of a new user, in the README's steps. Each step builds on those before it.
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { held } from '../real-agents/fake-model';
import { everythingStored, Lab, Tmux } from '../real-agents/lab';
import { claude, codex, kilo, kimi, openCode1, qwen } from '../real-agents/programs';
import { COLOUR } from '../real-agents/visit';
import { addWorktree, git } from '../support/git';
import { discoveryOf } from '../support/hub';
import { allOf, provideAgents, provideTmux } from '../support/provision';
import { until } from '../support/scratch';
import { describeWith, scratch } from '../support/testing';
import { Editor, linkEditorCommand, provideEditor } from './editor';

const provided = allOf(provideEditor(), provideAgents(), provideTmux());
const CANARY = 'CANARY_7f3a';
const SLOW = { timeout: 60_000 };
const DAY_MS = 600_000;

const CONFIGS = [
  '.claude/settings.json',
  '.config/opencode/opencode.json',
  '.config/kilo/kilo.json',
  '.kimi-code/config.toml',
];

class Day {
  static async begin() {
    const home = scratch();
    const lab = await Lab.start(home, provided, claude);
    for (const agent of [codex, qwen, openCode1, kimi, kilo]) lab.with(agent);
    git(home, home.project, 'add', '.');
    const worktree = addWorktree(home, 'login');
    return Object.assign(new Day(), { home, worktree, model: lab.model });
  }

  prompt(...steps) {
    return `${this.model.script(...steps)}_${CANARY}`;
  }

  hasMade(folder, name) {
    return existsSync(path.join(folder, name));
  }

  /** As `openpets status` has them, in any order. */
  async expectSessions(...wanted) {
    const told = async () =>
      JSON.parse((await this.home.cli(['status'])).stdout)
        .sessions.map(({ label, agent, state, reason }) => `${label}: ${agent} ${reason ?? state}`)
        .sort();
    await expect.poll(told, { ...SLOW, interval: 500 }).toEqual(wanted.sort());
  }

  async installAndConnect() {
    const { home } = this;
    linkEditorCommand(home, provided);
    expect((await home.cli(['editor', 'install'])).stdout).toContain('"OpenPets: Connect All Found"');
    this.editor = await Editor.start(home, provided, { install: false });
    this.shop = await this.editor.openWindow();
    await this.shop.toast('OpenPets found').getByRole('button', { name: 'Connect All Found' }).click();
    await this.shop.accept('Connect All Found');
    await this.shop.toast('Set up: Claude Code, Codex, Kilo, Kimi Code, OpenCode, Qwen Code.').waitFor();
  }

  async startThreeInTheCheckout() {
    const { home, shop, model } = this;
    const planFile = () =>
      /\/[^ "`]*\/plans\/[\w-]+\.md/.exec(model.requests.findLast((text) => text.includes('/plans/')))[0];
    await shop.newTerminal();
    const plan = this.prompt(() => claude.write(planFile(), 'Do it'), { tool: 'ExitPlanMode', input: {} });
    await shop.type(`claude --permission-mode plan ${plan}`);
    await shop.untilRow('Sessions', /^shop ?Plan ready/, SLOW);

    await shop.newTerminal();
    await shop.untilRow('Agents', /^Codex ?Hooks: not trusted yet/);
    const limit = { status: 429, error: { type: 'usage_limit_reached' } };
    await shop.type(`codex ${this.prompt(codex.shellWithApproval('touch by-codex'), limit)}`);
    await shop.untilTerminal(/Hooks need review/);
    await shop.pressUntil('ArrowDown', /› 2\./);
    await shop.pressEnterUntil(() => home.read('.codex/config.toml').includes('trusted_hash'));
    await shop.untilRow('Sessions', /^shop #2 ?Approval.* · Codex · command/, SLOW);

    const question = { tool: 'ask_user_question', input: { questions: [COLOUR] } };
    this.qwen = new Tmux(home, ['qwen', '-i', this.prompt(question, qwen.say('Red it is'))]);
    await shop.untilRow('Sessions', /^shop #3 ?Question/, SLOW);
  }

  async startThreeInTheWorktree() {
    const { home, worktree } = this;
    await this.shop.setFocused(false);
    const login = await this.editor.openWindow(worktree);
    this.login = login;
    await login.command('OpenPets: Show Pet');
    await login.newTerminal();
    const fix = this.prompt(
      ...openCode1.edit(path.join(worktree, 'sum.js')),
      openCode1.shell('npm test'),
      openCode1.say('The sum adds up now'),
    );
    await login.type(`opencode --prompt ${fix}`);
    await login.untilRow(
      'Sessions',
      /^login ?Done.* · OpenCode · “The sum adds up now” · tests passed/,
      SLOW,
    );

    await login.newTerminal();
    await login.type('kimi');
    await login.untilTerminal(/Trust this folder/);
    await login.pressEnterUntil(() => readdirSync(home.path('.kimi-code/workspace-trust')).length > 1);
    await login.untilTerminal(kimi.ready);
    const prompt = this.prompt(kimi.shell('touch by-kimi'), { status: 401 });
    await login.prompt(prompt, () => this.model.requests.some((request) => request.includes(prompt)));
    await login.untilRow('Sessions', /^login #2 ?Approval.* · Kimi Code/, SLOW);

    this.lateRequest = held(kilo.shell('touch by-kilo'));
    this.kilo = new Tmux(home, ['kilo', worktree, '--prompt', this.prompt(this.lateRequest)]);
    await login.untilRow('Sessions', /^login #3 ?Thinking.* · Kilo/, SLOW);
  }

  async seeWhoWaitsAndWhy() {
    const { home, shop, login } = this;
    await this.expectSessions(
      'shop: claude plan',
      'shop #2: codex approval',
      'shop #3: qwen question',
      'login: opencode success',
      'login #2: kimi approval',
      'login #3: kilo thinking',
    );
    expect((await home.cli(['status', '--short'])).stdout).toMatch(/^4 waiting · 1 working/);
    await shop.untilRow('Sessions', /^login #2 ?Approval.* · in window login/);
    expect(await shop.rowsOf('Sessions')).toHaveLength(4);
    await login.untilStatus(/4 waiting/);
    // Each comes once, to the window that has the focus. Kimi's terminal is in view, which only delays its alert.
    const alerts = async () =>
      [...(await shop.notices()), ...(await login.notices())]
        .filter((text) => /waiting|question/.test(text))
        .sort();
    await expect
      .poll(alerts, { ...SLOW, interval: 2000 })
      .toEqual([
        'Claude Code · shop is waiting for your answer to its plan.',
        'Codex · shop #2 is waiting for your approval of a command.',
        'Kimi Code · login #2 is waiting for your approval of a command.',
        'Qwen Code · shop #3 has a question for you.',
      ]);
  }

  async answerTwoThatThenFail() {
    const { home, worktree, shop, login } = this;
    await login.pressEnterUntil(() => this.hasMade(worktree, 'by-kimi'));
    await login.untilRow('Sessions', /^login #2 ?Sign-in/);
    await login.untilStatus(/3 waiting elsewhere/);

    await login.clickSession('shop #2');
    await login.toast('is ready in the window "shop"').waitFor();
    await login.setFocused(false);
    await shop.setFocused(true);
    await shop.untilTerminal(codex.approvalPrompt);
    await shop.pressEnterUntil(() => this.hasMade(home.project, 'by-codex'));
    await shop.untilRow('Sessions', /^shop #2 ?Rate limit/);
  }

  async reloadTheHub() {
    const { home, shop } = this;
    const hub = discoveryOf(home).pid;
    await shop.reload();
    expect(discoveryOf(home)?.pid).not.toBe(hub);
    await shop.untilStatus(/2 waiting/, SLOW.timeout);
    await (await shop.webview())
      .locator('[data-kind="waiting"]', { hasText: 'Plan' })
      .locator('.pet')
      .click();
    await shop.untilTerminal(/Ready to code/);
  }

  /** The editor's terminals go with it. Those of tmux work on. */
  async quit() {
    const { home, editor } = this;
    await editor.close();
    process.kill(-editor.server.pid, 'SIGTERM');
    await once(editor.server, 'exit');
    await until(async () => (await home.cli(['status'])).code === 1, 'the hub to close');

    this.lateRequest.release();
    await this.qwen.untilDialog(/Which colour/);
    await this.qwen.press('Enter');
    await Promise.all([this.qwen.until(/All done/), this.kilo.untilDialog(kilo.approvalPrompt)]);
  }

  async comeBack() {
    const { home, worktree } = this;
    this.editor = await Editor.start(home, provided, { install: false });
    const shop = await this.editor.openWindow();
    await shop.toast('Kilo · login #3 is waiting for your approval').waitFor(SLOW);
    await this.expectSessions('login #3: kilo approval', 'shop #3: qwen success');
    await shop.untilRow('Sessions', /^shop #3 ?Done.*●$/);
    // This profile is new to the pet, but the agents are not.
    expect((await shop.notices()).join()).not.toContain('OpenPets found');

    await shop.statusBar.click();
    await shop.pick('is in tmux');
    await shop.untilTerminal(kilo.approvalPrompt);
    await shop.pressEnterUntil(() => this.hasMade(worktree, 'by-kilo'));
    await shop.untilRow('Sessions', /^login #3 ?Done/);

    await shop.clickSession('Recent');
    for (const ended of [/^shop ?Interrupted.* · Claude Code/, /^shop #2 ?Rate limit/, /^login #2 ?Sign-in/])
      await shop.untilRow('Sessions', ended);
    await shop.choose('OpenPets: Resume Session', 'Claude Code');
    await shop.untilRow('Sessions', /^shop ?Idle/, SLOW);
  }

  async readTheHistory() {
    const { home, model } = this;
    const { turns } = JSON.parse((await home.cli(['history', '--json'])).stdout);
    expect(
      turns
        .map(({ agent, outcome, reason, waits }) =>
          [agent, reason ?? outcome, ...waits.map((wait) => wait.reason)].join(' '),
        )
        .sort(),
    ).toEqual([
      'claude interrupted plan',
      'codex rate-limit approval',
      'kilo success approval',
      'kimi sign-in approval',
      'opencode success',
      'qwen success question',
    ]);
    const lines = (await home.cli(['history'])).stdout;
    expect(lines.match(/(?<=\()\w+(?=\))/g)).toEqual(['claude', 'codex', 'qwen', 'opencode', 'kimi', 'kilo']);
    expect(model.requests.join()).toContain(CANARY);
    expect(everythingStored(home).includes(CANARY)).toBe(false);
    expect((await home.cli(['doctor'])).code).toBe(0);
  }
}

describeWith('a whole day in real VS Code', provided, () => {
  it(
    'with six real agents, two worktrees, tmux, two windows, a reload, a quit and a return',
    async () => {
      const day = await Day.begin();
      // OpenCode and Kilo add a schema to their own files.
      const configs = () => CONFIGS.map((file) => day.home.read(file).replace(/.*"\$schema".*\n/, ''));
      const untouched = configs();
      await day.installAndConnect();
      await day.startThreeInTheCheckout();
      await day.startThreeInTheWorktree();
      await day.seeWhoWaitsAndWhy();
      await day.answerTwoThatThenFail();
      await day.reloadTheHub();
      await day.quit();
      await day.comeBack();
      await day.readTheHistory();
      expect((await day.home.cli(['configure', '--remove', '--all', '--yes'])).code).toBe(0);
      expect(configs()).toEqual(untouched);
    },
    DAY_MS,
  );
});
