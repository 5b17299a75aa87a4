import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished } from 'vitest';
import { Lab, Tmux } from '../real-agents/lab';
import { claude } from '../real-agents/programs';
import { git } from '../support/git';
import { discoveryOf, idleProcess, sendEvent } from '../support/hub';
import { allOf, provideAgents, provideTmux } from '../support/provision';
import { Scratch, until } from '../support/scratch';
import { describeWith } from '../support/testing';
import { Editor, provideEditor } from './editor';
import { installStandIns } from './stand-ins';

const provided = allOf(provideEditor(), provideAgents('claude'), provideTmux());

const QUESTION = {
  question: 'Which colour?',
  header: 'Colour',
  multiSelect: false,
  options: ['Red', 'Blue'].map((label) => ({ label, description: label })),
};

const focusOf = (window) =>
  window.page.evaluate(() => (document.activeElement.closest('.xterm') ? 'terminal' : 'elsewhere'));

describeWith('sessions in real VS Code', provided, () => {
  const home = new Scratch();
  const open = {};
  const status = async () => JSON.parse((await home.cli(['status'])).stdout).sessions;

  beforeAll(async () => {
    open.lab = await Lab.start(home, provided, claude);
    git(home, home.project, 'checkout', '-b', 'trunk');
    git(home, home.project, 'add', '.');
    git(home, home.project, 'commit', '--message', 'Start');
    await home.configure('claude', '--global');
    open.standIns = installStandIns(home);
    open.editor = await Editor.start(home, provided, { settings: { 'openpets.alerts.toast': false } });
  });
  afterEach(() => open.editor.reset());
  afterAll(() => home.dispose());

  it('tells five real sessions in one repository apart, says why each waits, and jumps to each', async () => {
    const { model } = open.lab;
    const window = await open.editor.openWindow();
    await window.command('OpenPets: Show Pet');
    await window.pane('Sessions').getByText('Start an agent in a terminal').waitFor();
    const runClaude = (...args) => home.run(path.join(home.bin, 'claude'), args);
    const touching = (name) => model.script(claude.shell(`touch ${name}`));
    const planFile = () =>
      /\/[^ "`]*\/plans\/[\w-]+\.md/.exec(model.requests.findLast((text) => text.includes('/plans/')))[0];

    await window.newTerminal();
    await window.type(`claude --name billing ${touching('for-billing')}`);
    await window.untilRow('Sessions', /^billing ?Approval.* command ●$/);

    await window.newTerminal();
    await window.renameTerminal('docs');
    await window.type(
      `claude ${model.script({ tool: 'AskUserQuestion', input: { questions: [QUESTION] } })}`,
    );
    await window.untilRow('Sessions', /^docs ?Question/);

    await window.newTerminal();
    const plan = model.script(() => claude.write(planFile(), 'Do it'), { tool: 'ExitPlanMode', input: {} });
    await window.type(`claude --worktree fix-login --permission-mode plan ${plan}`);
    await window.untilRow('Sessions', /^fix-login ?Plan ready/);

    const tmux = new Tmux(home, ['claude', touching('in-tmux')]);
    await window.untilRow('Sessions', /^shop ?Approval/);

    onTestFinished(() => runClaude('daemon', 'stop', '--any'));
    await runClaude('--bg', touching('in-background'));
    await window.untilRow('Sessions', /^shop #2 ?Approval/);

    const told = (sessions) =>
      sessions.map(({ label, reason, branch }) => `${label}: ${reason} on ${branch}`);
    const expected = [
      'billing: approval on trunk',
      'docs: question on trunk',
      'fix-login: plan on worktree-fix-login',
      'shop: approval on trunk',
      'shop #2: approval on trunk',
    ];
    expect(told(await status())).toEqual(expected);
    expect((await home.cli(['status', '--short'])).stdout).toBe('5 waiting\n');
    const stage = await window.webview();
    // Each is on stage, or counted in the "+N".
    const waitsShown = async () =>
      (await stage.locator('.actor[data-kind="waiting"]').count()) +
      Number.parseInt((await stage.locator('.more .state').textContent()) || '0', 10);
    await expect.poll(waitsShown, { timeout: 10_000 }).toBe(5);

    const next = () => window.page.keyboard.press('Control+Alt+j');
    for (const dialog of [/for-billing/, /Which colour/, /Ready to code/]) {
      await next();
      await window.untilTerminal(dialog);
    }
    for (const [offer, dialog] of [
      ['is in tmux', /in-tmux/],
      ['runs in the background', /in-background/],
    ]) {
      await next();
      await window.row(offer).waitFor();
      await window.page.keyboard.press('Enter');
      await window.untilTerminal(dialog);
    }
    await until(async () => (await status()).every(({ unread }) => !unread), 'every row to be read');

    // Now that both are attached, a jump finds their terminals, and the pane behind another window and another pane.
    tmux.tmux('split-window', '-t', '%0', 'sleep 600', ';', 'new-window', 'sleep 600');
    await window.clickSession('shop');
    await until(() => tmux.tmux('display', '-p', '-t', '$0', '#{pane_id}').trim() === '%0', 'the pane');
    await window.untilTerminal(/\[0\] 0:/);
    await window.clickSession('shop #2');
    await window.untilTerminal(/in-background/);
    expect(await window.page.locator('.tabs-list .monaco-list-row').count()).toBe(5);
    await window.pressEnterUntil(() => existsSync(path.join(home.project, 'in-background')));

    await window.clickSession('shop');
    await window.untilTerminal(/\[0\] 0:/);
    await window.pressEnterUntil(() => existsSync(path.join(home.project, 'in-tmux')));
    await window.untilRow('Sessions', /^shop ?Done/);
    const { id } = (await status()).find(({ label }) => label === 'shop');
    await tmux.submit('/clear');
    await until(
      async () => (await status()).some((row) => row.label === 'shop' && row.id !== id),
      'the new session',
    );

    await window.menu('shop #2', 'Rename Session');
    await window.enter('nightly');
    await window.untilRow('Sessions', /^nightly/);
    const hub = discoveryOf(home).pid;
    await window.reload();
    await until(() => (discoveryOf(home)?.pid ?? hub) !== hub, 'another hub');
    await window.clickSession('docs');
    await window.untilTerminal(/Which colour/);
    expect((await status()).map(({ label }) => label).sort()).toEqual([
      'billing',
      'docs',
      'fix-login',
      'nightly',
      'shop',
    ]);

    // An agent that ended later would be heard in the next test.
    await window.command('Terminal: Kill All Terminals');
    await runClaude('daemon', 'stop', '--any');
    process.kill(-tmux.pid, 'SIGKILL');
    await until(
      async () => (await status()).length === 0,
      async () => `every agent to end: ${told(await status())}`,
    );
  });

  it("opens a session in its agent's panel, as stand-in extensions have them, and changes no setting", async () => {
    rmSync(home.path('agent.pid'), { force: true });
    const window = await open.editor.openWindow();
    await window.command('OpenPets: Show Pet');
    const pid = await open.standIns.agentProcess();
    await until(() => discoveryOf(home));
    for (const agent of ['claude', 'codex', 'cursor']) {
      const where = agent === 'cursor' ? {} : { pid };
      await sendEvent(home, 'wait-start', {
        agent,
        session: `${agent}-1`,
        project: `/${agent}-chat`,
        ...where,
      });
      await window.clickSession(`${agent}-chat`);
      await window.untilRow('Sessions', new RegExp(`^${agent}-chat ?Approval[^●]*$`));
    }
    await expect
      .poll(open.standIns.opened)
      .toEqual(['claude claude-1', 'codex /local/codex-1', 'cursor cursor-1']);
    expect(open.standIns.settings()).not.toContain('preferredLocation');
  });

  it('leaves a session that is out of reach unread, takes the keyboard from the terminal, and only then has our key', async () => {
    const window = await open.editor.openWindow();
    await window.command('OpenPets: Show Pet');
    await window.newTerminal();
    await window.type('cat -v');
    await until(() => discoveryOf(home));
    // With nothing to go to, the key is the terminal's.
    await window.page.keyboard.press('Control+Alt+j');
    await window.untilTerminal(/\^\[/);

    await sendEvent(home, 'turn-end', { session: 'read', project: '/read', outcome: 'interrupted' });
    await sendEvent(home, 'wait-start', { project: home.project, pid: idleProcess(home).pid });
    await window.untilRow('Sessions', /^shop ?Approval ●$/);
    expect(await focusOf(window)).toBe('terminal');
    await window.page.keyboard.press('Control+Alt+j');
    await window.toast('runs outside this editor').waitFor();
    expect([await focusOf(window), (await status())[0].unread]).toEqual(['elsewhere', true]);

    const lefts = await window
      .pane('Sessions')
      .locator('.label-name')
      .evaluateAll((names) => names.map((name) => name.getBoundingClientRect().left));
    expect(lefts).toEqual([lefts[0], lefts[0]]);
    const heightOf = async (title) => (await window.pane(title).boundingBox()).height;
    expect(await heightOf('Sessions')).toBeGreaterThan(await heightOf('Agents'));
    await window.session('shop').hover();
    await window.page
      .locator('.monaco-hover', { hasText: /Agent: Pi\s*Branch: trunk\s*Folder: .*shop\s*Place: / })
      .waitFor();

    await window.command('OpenPets: Play Demo');
    await window.toast('gives way to a real wait').waitFor();
    await window.menu('shop', 'Mark Session as Read');
    await window.untilRow('Sessions', /^shop ?Approval$/);
    await window.menu('read', "Open Session's Folder");
    await window.toast('/read is no longer there').waitFor();
    await window.menu('shop', "Open Session's Folder");
    await window.page.locator('.explorer-folders-view').getByText('sum.js').waitFor();
  });
});
