import { existsSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { inboxFolder, keepOpen } from '../../agents/inbox/folder';
import { leaveEntry } from '../../agents/inbox/leave';
import { held } from '../real-agents/fake-model';
import { Lab } from '../real-agents/lab';
import { claude } from '../real-agents/programs';
import { discoveryOf, sendEvent, startWindowProcess } from '../support/hub';
import { allOf, provideAgents } from '../support/provision';
import { Scratch, until } from '../support/scratch';
import { describeWith } from '../support/testing';
import { Editor, provideEditor } from './editor';

const provided = allOf(provideEditor(), provideAgents('claude'));

async function hidePanelAndType(window) {
  await window.command('View: Toggle Panel Visibility');
  await window.terminal.waitFor({ state: 'hidden' });
  await window.command('File: New Untitled Text File');
  await window.page.locator('.editor-instance .monaco-editor.focused').waitFor();
  await window.page.keyboard.type('notes');
}

/** Runs in the page. Only the newest three toasts are on screen, so a later look would miss some. */
function recordToasts() {
  window.toastsSeen = new Set();
  new MutationObserver(() => {
    for (const toast of document.querySelectorAll('.notifications-toasts .notification-list-item')) {
      const [icon] = toast.innerHTML.match(/(?<=codicon-)(info|warning|error)/) ?? [];
      window.toastsSeen.add(`${icon}: ${toast.querySelector('.notification-list-item-message').textContent}`);
    }
  }).observe(document, { subtree: true, childList: true });
}

function untilToasted(window, expected) {
  return expect
    .poll(() => window.page.evaluate('[...toastsSeen]'), { timeout: 30_000 })
    .toEqual(expect.arrayContaining(expected));
}

const WELCOME = expect.stringMatching(/^info: OpenPets found Claude Code/);

const goToAgent = (toast) => toast.getByRole('button', { name: 'Go to Agent' }).click();

describeWith('alerts in real VS Code', provided, () => {
  const home = new Scratch();
  const open = {};
  const send = (session, kind, more = {}) =>
    sendEvent(home, kind, { session, project: `/${session}`, ...more });

  async function openWindow() {
    const window = await open.editor.openWindow();
    await window.command('OpenPets: Show Pet');
    await window.webview();
    await until(() => discoveryOf(home));
    return window;
  }

  beforeAll(async () => {
    open.lab = await Lab.start(home, provided, claude);
    open.editor = await Editor.start(home, provided, {
      settings: { 'openpets.alerts.minTurnSeconds': 0 },
      onLoad: recordToasts,
    });
  });
  afterEach(() => open.editor.reset());
  afterAll(() => home.dispose());

  it('look different for a success, failing tests and an error', async () => {
    const window = await openWindow();
    for (const session of ['good', 'red', 'broken']) await send(session, 'turn-start');
    await send('red', 'tool-end', { activity: 'testing', verdict: 'failed' });
    for (const session of ['good', 'red']) await send(session, 'turn-end', { outcome: 'success' });
    await send('broken', 'turn-end', { outcome: 'error' });
    await untilToasted(window, [
      WELCOME,
      'info: Pi · good is done.',
      'error: Tests failed: Pi · red has stopped.',
      'error: Pi · broken stopped with an error.',
    ]);
    await window.untilRow('Sessions', /^red ?Tests failed ●$/);
  });

  it('each get a toast when five waits began with the editor closed, and know of an agent that has gone', async () => {
    const [folder, names] = [inboxFolder(home.machine), ['one', 'two', 'three', 'four', 'five']];
    keepOpen(folder);
    for (const [index, session] of names.entries()) {
      const event = { agent: 'pi', session, project: `/${session}`, kind: 'wait-start' };
      leaveEntry(folder, { at: Date.now() - 10_000 + index, delivery: String(index), event });
    }
    const window = await open.editor.openWindow();
    await untilToasted(window, [
      WELCOME,
      ...names.map((name) => `warning: Pi · ${name} is waiting for your approval.`),
    ]);
    await send('five', 'session-end');
    await window.untilStatus(/4 waiting/);
    await goToAgent(window.toast('five is waiting'));
    await window.toast('five is no longer running').waitFor();
  });

  it('wait for the end of a snooze, which shows until when it lasts', async () => {
    const window = await openWindow();
    await window.choose('OpenPets: Snooze Alerts', '1 hour');
    const snooze = window.page.locator('[id$=".openpets.snooze"].statusbar-item');
    await snooze.getByText(/until \d+:\d\d/).waitFor();
    await window
      .pane('Sessions')
      .getByText(/Alerts snoozed until \d+:\d\d/)
      .waitFor();
    // Old enough to alert at once, but for the snooze.
    const event = { agent: 'pi', session: 'api', project: '/api', kind: 'wait-start' };
    leaveEntry(inboxFolder(home.machine), { at: Date.now() - 10_000, delivery: '1', event });
    await window.untilRow('Sessions', /^api ?Approval ●$/);
    expect((await window.notices()).join()).not.toMatch(/waiting for your|is done/);

    await snooze.click();
    await window.pick('End the snooze');
    await window.toast('api is waiting for your approval').locator('.codicon-warning').waitFor();
    await snooze.waitFor({ state: 'hidden' });
    await send('api', 'wait-end');
    await window.untilRow('Sessions', /^api ?Thinking/);
    await goToAgent(window.toast('api is waiting for your approval'));
    await window.toast('api is no longer waiting').waitFor();
  });

  it('cannot come from a frozen hub, and the window says so until it is back', async () => {
    const hub = await startWindowProcess(home);
    const window = await openWindow();
    hub.kill('SIGSTOP');
    await window.untilStatus(/Offline/);
    await window.pane('Sessions').getByText('does not answer').waitFor();
    hub.kill('SIGCONT');
    await window.untilStatus(/Idle/);
    hub.kill('SIGKILL');
    await until(() => (discoveryOf(home)?.pid ?? hub.pid) !== hub.pid, 'the window to take over');
  });

  it('reach a user who prompted Claude Code, hid the panel and types in a file', async () => {
    // Not before: the tests above count on the offer to connect it, as another toast in their burst.
    await home.configure('claude', '--global');
    const window = await openWindow();
    await window.newTerminal();
    await window.type('claude');
    await window.untilTerminal(claude.ready);
    const [request, end] = [held(claude.shell('touch approved')), held()];
    await window.prompt(open.lab.model.script(request, end), () => request.isReached);
    await hidePanelAndType(window);
    request.release();
    await window.toast('shop is waiting for your approval').waitFor();
    await window.untilRow('Sessions', /^shop ?Approval.*●$/);
    expect(await window.page.locator('.editor-instance .monaco-editor.focused').count()).toBe(1);

    // The longest wait is in the terminal that the editor calls active, and the key must not pass it over.
    await send('later', 'wait-start');
    await window.untilStatus(/2 waiting/);
    await window.page.keyboard.press('Control+Alt+j');
    await window.terminal.waitFor();
    await window.untilRow('Sessions', /^shop ?Approval[^●]*$/);
    await window.pressEnterUntil(() => existsSync(path.join(home.project, 'approved')));

    await hidePanelAndType(window);
    end.release();
    await window.toast('shop is done').waitFor();
    await window.untilRow('Sessions', /^shop ?Done.*●$/);
  });
});
