import { existsSync, mkdirSync, readdirSync, statSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { inboxFolder, markersAmong } from '../../agents/inbox/folder';
import { historyFile, historyFolder, readHistory } from '../../extension/history/history-file';
import { recentLine, turnLines } from '../../extension/views/sessions/past-lines';
import { summaryOf } from '../../extension/views/sessions/text';
import { parseSettings } from '../../extension/window/settings';
import { DAY, MINUTE } from '../../pets/base/clock';
import { namesIn } from '../../pets/base/folder-names';
import { callHub } from '../../pets/ipc/client';
import { everythingStored } from '../real-agents/lab';
import { runHook } from '../support/hooks';
import { installLauncher, sendEvent } from '../support/hub';
import { sleep, until } from '../support/scratch';
import { posixIt, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';
import { Shop } from './review/shop';

const WORDS = 'Billing tests still fail, I need a decision';
const open = (home, keepsHistory = true) => HeadlessWindow.open(home, { keepsHistory });
const turnsIn = (home) => readHistory(home.machine, Date.now());
const untilOver = (home, count) =>
  until(() => turnsIn(home).filter(({ outcome }) => outcome).length === count, `${count} turns`);

async function turn(home, session = 's') {
  await sendEvent(home, 'turn-start', { session, project: home.project });
  await sendEvent(home, 'turn-end', { session, outcome: 'success' });
}

const stored = (index, endedAt, more = {}) => ({
  ...{ id: `claude:old${index}@1`, agent: 'claude', session: `old${index}`, label: `old ${index}` },
  ...{ startedAt: endedAt - MINUTE, endedAt, outcome: 'success', waitedMs: 0, waits: [] },
  ...more,
});
const store = (home, turns) => home.write(historyFile(home.machine), { version: 1, turns });
const textOf = ({ label, description }) => [label, description].filter(Boolean).join(' | ');

it('the CLI lists turns that overlapped by the starts that it prints', async () => {
  const [home, now] = [scratch(), Date.now()];
  store(home, [stored(0, now, { startedAt: now - 9 * MINUTE }), stored(1, now - MINUTE)]);
  expect((await home.cli(['history'])).stdout.match(/old \d/g)).toEqual(['old 0', 'old 1']);
});

posixIt('a turn and its unread words outlast a restart, and the CLI lists them with no editor', async () => {
  const home = scratch();
  const first = await open(home);
  await sendEvent(home, 'turn-start', { project: home.project, pid: process.pid });
  await until(() => first.sessions[0]?.process?.lineage.length);
  await sendEvent(home, 'wait-start', { call: 'c', reason: 'approval' });
  // A shorter wait does not count.
  await sleep(1050);
  await sendEvent(home, 'tool-end', { call: 'c', activity: 'testing', verdict: 'failed' });
  await callHub(home.machine, 'pet.say', { message: WORDS, clientPid: process.pid });
  await sendEvent(home, 'turn-end', { outcome: 'success' });
  first.close();

  const [json, text] = await Promise.all([home.cli(['history', '--json']), home.cli(['history'])]);
  expect(JSON.parse(json.stdout).turns).toMatchObject([
    { agent: 'pi', id: 's', label: 'shop', outcome: 'success', tests: 'failed', said: WORDS },
  ]);
  expect(text.stdout).toMatch(
    /shop \(pi\) {2}Tests failed · took \d+s · waited \d+s\n.*Approval, waited \d+s\n {4}“Billing/,
  );
  const modes = [historyFolder, historyFile].map((of) => statSync(of(home.machine)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600]);

  const { model, link } = await open(home);
  expect(summaryOf(model.rows[0], Date.now())).toBe(`Tests failed · “${WORDS}”`);
  link.send({ type: 'mark-read', session: 'pi:s' });
  await until(() => summaryOf(model.rows[0], Date.now()) === 'Tests failed');
  expect(turnLines(model, 'pi:s', Date.now()).map(textOf)).toEqual([
    expect.stringMatching(/\| Tests failed · took \d+s · waited \d+s$/),
    `“${WORDS}”`,
  ]);
  model.configure(parseSettings((name) => (name === 'speech' ? false : undefined)));
  expect(JSON.stringify(turnLines(model, 'pi:s', Date.now()))).not.toContain('Billing');
});

it('"Recent" has the sessions that ended, in every window, and none that is only dismissed', async () => {
  const home = scratch();
  const [hub, other] = [await open(home), await open(home)];
  for (const session of ['ended', 'dismissed', 'running']) await turn(home, session);
  await until(() => other.model.past.turns.size === 3);
  hub.link.send({ type: 'dismiss', session: 'pi:dismissed' });
  await sendEvent(home, 'session-end', { session: 'ended' });
  await until(() => other.sessions.length === 1);
  expect(
    recentLine(other.model, Date.now())
      .children()
      .map(({ element }) => element),
  ).toEqual(['/ended/pi:ended']);
});

it('keeps 7 days and 1,000 turns, and what a newer release added to them', async () => {
  const [home, now] = [scratch(), Date.now()];
  const newer = { outcome: 'handed-off', mood: 'calm' };
  store(home, [
    stored('-expired', now - 8 * DAY),
    ...Array.from({ length: 1000 }, (_, index) =>
      stored(index, now - MINUTE * (index + 1), index ? {} : newer),
    ),
  ]);
  const ofContainer = home.write(path.join(historyFolder(home.machine), 'gone.json'), '{}');
  utimesSync(ofContainer, new Date(now - 8 * DAY), new Date(now - 8 * DAY));
  const { model } = await open(home);
  await turn(home);
  await until(() => model.past.turns.get('pi:s')?.[0].outcome);
  const { turns } = JSON.parse(home.read(historyFile(home.machine)));
  expect([turns.length, turns[0].session, turns.at(-1).session]).toEqual([1000, 's', 'old998']);
  expect([turns[1], existsSync(ofContainer)]).toMatchObject([newer, false]);
  const listed = recentLine(model, now).children().map(textOf);
  expect([listed.length, listed[0], listed.at(-1)]).toEqual([
    51,
    expect.stringMatching(/^old 0 \| End not seen/),
    expect.stringMatching(/^949 earlier/),
  ]);
});

it('prunes what has expired, and closes what a killed hub left open, with no new turn', async () => {
  const [home, now] = [scratch(), Date.now()];
  store(home, [stored(1, now - 8 * DAY), stored(2, now, { endedAt: undefined, outcome: undefined })]);
  await open(home);
  await untilOver(home, 1);
  expect(JSON.parse(home.read(historyFile(home.machine))).turns).toMatchObject([
    { session: 'old2', outcome: 'unknown' },
  ]);
});

it('is cleared from the CLI under a running hub, and a rename brings nothing back', async () => {
  const home = scratch();
  const { model, link } = await open(home);
  await turn(home);
  await until(
    () => model.past.turns.get('pi:s')?.[0].outcome && model.past.turns.get('pi:s')[0].label === 'shop',
  );
  expect((await home.cli(['history', '--clear'])).stdout).toContain('cleared');
  await until(() => model.past.turns.size === 0);
  link.send({ type: 'rename', session: 'pi:s', name: 'billing' });
  await until(() => model.rows[0].label === 'billing');
  await turn(home, 'next');
  await until(() => model.past.turns.has('pi:next'));
  expect(turnsIn(home).map(({ session }) => session)).toEqual(['next']);
});

posixIt(
  'has a turn that ran and was quit with the editor closed, but none from before a clearing',
  async () => {
    const home = scratch();
    await installLauncher(home);
    (await open(home)).close();
    const run = async (session) => {
      for (const name of ['UserPromptSubmit', 'Stop', 'SessionEnd']) {
        await runHook(
          home,
          { hook_event_name: name, session_id: session, cwd: home.project },
          { agent: 'claude' },
        );
        await until(() => markersAmong(namesIn(inboxFolder(home.machine))).length === 0);
      }
    };
    await run('cleared');
    await home.cli(['history', '--clear']);
    await run('kept');
    const window = await open(home);
    await untilOver(home, 1);
    expect([turnsIn(home), window.sessions]).toMatchObject([
      [{ session: 'kept', label: 'shop', outcome: 'success' }],
      [],
    ]);
  },
);

posixIt('takes the words and the changes off the rows when it is cleared, and review goes on', async () => {
  const shop = await new Shop(scratch()).open();
  await shop.send('session-start', 's', { pid: process.pid });
  await shop.turn(async () => {
    shop.write({ 'secret-plan.txt': 'x\n' });
    await until(() => shop.window.sessions[0]?.process?.lineage.length);
    await callHub(shop.machine, 'pet.say', { message: WORDS, clientPid: process.pid });
  });
  const summary = () => summaryOf(shop.window.sessions[0], Date.now());
  expect(summary()).toBe(`Done · “${WORDS}” · 1 file +1 −0`);
  await shop.home.cli(['history', '--clear']);
  await until(() => summary() === 'Done');
  expect(everythingStored(shop.home)).not.toMatch(/secret-plan|Billing tests/);
  expect((await shop.turn({ 'b.txt': 'b\n' })).files).toMatchObject([{ path: 'b.txt' }]);
});

it('is deleted and stays away while any window has it off', async () => {
  const home = scratch();
  const hub = await open(home);
  await turn(home);
  await untilOver(home, 1);
  const off = await open(home, false);
  await until(() => hub.model.past.turns.size === 0 && !existsSync(historyFile(home.machine)));
  await turn(home, 'unrecorded');
  await until(() => hub.sessions.filter(({ state }) => state === 'success').length === 2);
  off.report({ keepsHistory: true });
  await until(() => hub.link.election.hub.store.state.windows.every(({ keepsHistory }) => keepsHistory));
  await turn(home, 'next');
  await until(() => hub.model.past.turns.has('pi:next'));
  expect(turnsIn(home).map(({ session }) => session)).toEqual(['next']);
});

describe('a file that cannot be used', () => {
  it('is left alone if a newer release wrote it, and the list and the CLI say so', async () => {
    const home = scratch();
    const file = home.write(historyFile(home.machine), '{"version":2,"entries":[]}');
    const window = await open(home);
    await turn(home);
    await until(() => window.model.view.historyProblem?.includes('A newer OpenPets wrote'));
    window.close();
    expect(await home.cli(['history'])).toMatchObject({ code: 1, stderr: expect.stringContaining('Update') });
    expect(home.read(file)).toBe('{"version":2,"entries":[]}');
  });

  it('is set aside if damaged, until the history is cleared', async () => {
    const home = scratch();
    const file = home.write(historyFile(home.machine), '{"version":1,"turns":[{');
    const { model } = await open(home);
    expect(model.past.problem).toContain('is damaged');
    await turn(home);
    await until(() => model.past.turns.get('pi:s')?.[0].outcome && !model.view.historyProblem);
    expect(home.read(`${file}.damaged`)).toBe('{"version":1,"turns":[{');
    await home.cli(['history', '--clear']);
    expect(readdirSync(historyFolder(home.machine)).filter((name) => name.includes('damaged'))).toEqual([]);
  });

  it('costs no turn, once it can be written again', async () => {
    const home = scratch();
    home.write(historyFolder(home.machine), 'in the way');
    const window = await open(home);
    await turn(home);
    await until(() => window.model.view.historyProblem?.includes('A file stands where a folder should be'));
    await home.discard(historyFolder(home.machine));
    mkdirSync(historyFolder(home.machine));
    window.close();
    expect(turnsIn(home)).toMatchObject([{ session: 's', outcome: 'success' }]);
  });
});
