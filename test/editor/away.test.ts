import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { inboxFolder } from '../../agents/inbox/folder';
import { leaveEntry } from '../../agents/inbox/leave';
import { discoveryOf, sendEvent } from '../support/hub';
import { receivePushes } from '../support/push-receiver';
import { repeatUntil, Scratch, until } from '../support/scratch';
import { describeWith } from '../support/testing';
import { Editor, provideEditor } from './editor';

const provided = provideEditor();

/** Runs in every frame. A driven browser counts as clicked, so the ban on sound that others have is put on here. */
function spyOnAudio() {
  const { resume } = AudioContext.prototype;
  const { start } = OscillatorNode.prototype;
  AudioContext.prototype.resume = function () {
    window.audio = this;
    if (!top.isSoundBanned) return resume.call(this);
    return this.suspend().then(() => new Promise(() => undefined));
  };
  OscillatorNode.prototype.start = function (at) {
    top.tones = [...(top.tones ?? []), this.context.state === 'running' && Math.round(this.frequency.value)];
    start.call(this, at);
  };
}

const [WAIT, DONE, ERROR] = [
  [659, 880],
  [523, 659, 784],
  [392, 311],
];

const TEST = 'This is a test from OpenPets.';

describeWith('away from the screen, in real VS Code', provided, () => {
  const home = new Scratch();
  const open = {};
  const send = (session, kind, more = {}) =>
    sendEvent(home, kind, { session, project: `/code/${session}`, ...more });
  /** Old enough to alert and to be pushed at once. */
  const waitLong = (session, reason = 'approval') =>
    leaveEntry(inboxFolder(home.machine), {
      at: Date.now() - 10_000,
      delivery: String(Date.now()),
      event: { agent: 'pi', session, project: `/code/${session}`, kind: 'wait-start', reason },
    });

  async function finish(session, outcome) {
    await send(session, 'turn-start');
    await send(session, 'turn-end', { outcome });
  }

  beforeAll(async () => {
    open.receiver = await receivePushes(home);
    open.editor = await Editor.start(home, provided, {
      settings: {
        'openpets.alerts.sound': true,
        'openpets.alerts.toast': false,
        'openpets.alerts.minTurnSeconds': 0,
      },
      onLoad: spyOnAudio,
    });
    open.editor.configure({ 'openpets.alerts.pushAfterSeconds': 3 }, 'Machine');
    open.window = await open.editor.openWindow();
    await until(() => discoveryOf(home));
  });
  afterAll(() => home.dispose());

  it("plays each alert once in a pet's view, also a hidden one, or says why it cannot", async () => {
    const { window } = open;
    const { page } = window;
    const tones = () => expect.poll(() => page.evaluate('window.tones'), { timeout: 20_000 });
    // The first run shows the pet.
    const sidebar = await window.webview();

    await page.evaluate('isSoundBanned = true');
    await finish('banned', 'error');
    await window.toast("until you have clicked in the pet's view").waitFor();
    await page.evaluate('isSoundBanned = false');
    await sidebar.locator('.stage').click({ position: { x: 60, y: 5 } });
    await until(() => sidebar.evaluate("audio.state === 'running'"), 'the click to start the audio');
    waitLong('asks');
    await tones().toEqual(WAIT);
    await send('asks', 'session-end');

    await window.command('View: Show Explorer');
    await sidebar.locator('.actor').first().waitFor({ state: 'detached' });
    await finish('broken', 'error');
    await tones().toEqual([...WAIT, ...ERROR]);

    await window.command('OpenPets: Open Pet in Editor Tab');
    await window.webview();
    await finish('good', 'success');
    await tones().toEqual([...WAIT, ...ERROR, ...DONE]);
    await window.command('View: Show OpenPets');
    await sidebar.locator('.actor').first().waitFor();
    await tones().toEqual([...WAIT, ...ERROR, ...DONE]);
    await window.command('View: Close All Editors');
  });

  it('pushes a wait once from two windows and across a handover, and shows a failure', async () => {
    const { window: first, receiver, editor } = open;
    const all = () => receiver.requests.map(({ body }) => body);
    const bodies = () => expect.poll(() => all().filter((body) => body !== TEST), { timeout: 20_000 });
    const expected = [];
    await first.command('Notifications: Clear All Notifications');
    await first.choose('OpenPets: Set Push Address', 'ntfy');
    const box = first.quickInput.locator('input[type="password"]');
    await box.fill('hush-topic');
    await first.takeFocusAway();
    await first.quickInput.getByText('must start with https://').waitFor();
    await box.fill(`http://me:hush-word@${receiver.host}/hush-topic`);
    await first.quickInput.getByText('why it waits').waitFor();
    await first.page.keyboard.press('Enter');
    await first.toast(`now sent to ${receiver.host}.`).waitFor();
    await first.toast(`now sent to ${receiver.host}.`).getByRole('button', { name: 'Send Test' }).click();
    await first.toast('accepted the test').waitFor();
    expect(all()).toEqual([TEST]);

    const second = await editor.openWindow();
    await send('answered', 'wait-start');
    await send('answered', 'wait-end');
    waitLong('請求', 'question');
    expected.push('請求 has a question for you.');
    await bodies().toEqual(expected);
    // The alert came to the new window, which has not shown the pet.
    await second.toast('Show the pet once').waitFor();

    // The first tab's copy of the secret storage keeps the old address, and the hub prefers the tab with the focus.
    await second.choose('OpenPets: Set Push Address', 'Another webhook');
    await second.quickInput.locator('input[type="password"]').fill(`http://${receiver.host}/hush-topic-2`);
    await second.page.keyboard.press('Enter');
    await second.toast('now sent to').waitFor();
    await second.setFocused(false);
    await repeatUntil(
      () => first.command('OpenPets: Send Test Push'),
      () => first.toast('Reload the window').isVisible(),
      'the first tab to hear of the change',
      { againMs: 2000, timeoutMs: 30_000 },
    );
    waitLong('web', 'plan');
    expected.push(
      '{"session":"web","reason":"plan","message":"web is waiting for your answer to its plan."}',
    );
    await bodies().toEqual(expected);
    await second.setFocused(true);

    const hub = discoveryOf(home).pid;
    await first.page.close({ runBeforeUnload: true });
    await until(() => (discoveryOf(home)?.pid ?? hub) !== hub, 'the second window to take over');
    receiver.answer = (response) => response.writeHead(403).end();
    waitLong('api');
    expected.push(expect.stringContaining('api is waiting for your approval.'));
    await second.toast(`the push failed. ${receiver.host} denied access`).waitFor();
    await bodies().toEqual(expected);

    await second.command('OpenPets: Remove Push Address');
    await second.toast('No push address is set now').waitFor();
    await second.command('OpenPets: Send Test Push');
    await second.toast('no push address to test').waitFor();

    const files = readdirSync(home.root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && /\.(log|json)$/.test(entry.name))
      .map(({ parentPath, name }) => readFileSync(path.join(parentPath, name), 'utf8'));
    expect(files.some((text) => text.includes('A wait was pushed'))).toBe(true);
    expect(files.filter((text) => /hush-(word|topic)/.test(text))).toEqual([]);
  });
});
