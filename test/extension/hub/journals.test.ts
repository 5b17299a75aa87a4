import * as fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { inboxFolder, keepOpen } from '../../../agents/inbox/folder';
import { isJournal } from '../../../agents/inbox/journal';
import { leaveEntry } from '../../../agents/inbox/leave';
import { readableLines } from '../../../extension/cli/status-text';
import { Inbox } from '../../../extension/hub/inbox/inbox';
import { MINUTE, SECOND } from '../../../pets/base/clock';
import { namesIn } from '../../../pets/base/folder-names';
import { callHub } from '../../../pets/ipc/client';
import { sendEvent } from '../../support/hub';
import { until } from '../../support/scratch';
import { scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';

const TEST = { call: 'c1', activity: 'testing' };

function prepared() {
  const home = scratch();
  const folder = inboxFolder(home.machine);
  keepOpen(folder);
  const textOf = (notes, session = 's') => JSON.stringify({ version: 1, agent: 'claude', session, notes });
  return {
    home,
    folder,
    textOf,
    write: (notes, session = 's') =>
      home.write(path.join(folder, `claude.${session}.journal`), textOf(notes, session)),
    leave: (kind, at, more) =>
      leaveEntry(folder, { at, delivery: '1', event: { agent: 'claude', session: 's', kind, ...more } }),
    hook: (kind, more) => sendEvent(home, kind, { agent: 'claude', ...more }),
    journals: () => namesIn(folder).filter(isJournal),
  };
}

it('is read as it changes, each note once, also when it was first seen half written', async () => {
  const { home, write, textOf, hook } = prepared();
  const window = await HeadlessWindow.open(home);
  await hook('turn-start');
  const heard = [];
  window.onEachEvent(({ kind }) => heard.push(kind));
  const start = { at: Date.now(), event: { kind: 'tool-start', ...TEST } };
  const file = write([start]);
  await window.untilState('testing');
  const notes = [start, { at: start.at + 0.5, event: { kind: 'tool-end', ...TEST, verdict: 'failed' } }];
  home.write(file, textOf(notes).slice(0, -9));
  await hook('child-start', { child: 'a' });
  write(notes);
  await until(() => window.sessions[0].tests === 'failed');
  expect(heard).toEqual(['tool-start', 'child-start', 'tool-end']);
  expect((await callHub(home.machine, 'status', { details: true })).dropped).toEqual({});
});

it('goes before the hook that follows it, although no watcher has told of it yet', () => {
  const { folder, write } = prepared();
  const heard = [];
  write([]);
  const inbox = new Inbox(folder, { apply: async ({ event }) => heard.push(event.kind), save() {} });
  inbox.drain();
  write([{ at: Date.now(), event: { kind: 'tool-start', ...TEST } }]);
  void inbox.accept({ type: 'event', event: { agent: 'claude', session: 's', kind: 'wait-start' } });
  inbox.dispose();
  expect(heard).toEqual(['tool-start', 'wait-start']);
});

it('is polled where the folder cannot be watched', async () => {
  const { folder, write } = prepared();
  fs.rmSync(folder, { recursive: true });
  const heard = [];
  const inbox = new Inbox(folder, { apply: async ({ event }) => heard.push(event.kind), save() {} });
  write([]);
  inbox.drain();
  write([{ at: Date.now(), event: { kind: 'tools-done' } }]);
  inbox.poll();
  await expect.poll(() => heard).toEqual(['tools-done']);
  inbox.dispose();
});

it('takes its place among the hooks that were left with the editor closed', async () => {
  const { home, write, leave } = prepared();
  const at = Date.now() - 10 * SECOND;
  leave('turn-start', at);
  leave('wait-start', at + 200, { activity: 'testing' });
  leave('wait-start', at + 600, { activity: 'editing' });
  write([
    { at: at + 100, event: { kind: 'tool-start', ...TEST } },
    { at: at + 300, event: { kind: 'tool-end', ...TEST, verdict: 'failed' } },
    { at: at + 400, event: { kind: 'tools-done' } },
    { at: at + 450, contextPercent: 91 },
  ]);
  await HeadlessWindow.open(home);
  expect(JSON.parse((await home.cli(['status', '--json'])).stdout).sessions).toMatchObject([
    { state: 'waiting', subject: 'edit', since: at + 600, tests: 'failed', contextFull: true },
  ]);
  expect(readableLines(await callHub(home.machine, 'status', { details: true }), at).join()).toContain(
    'context over 85%',
  );
});

it.each([
  '',
  'null',
  '{"version":2,"notes":[{"at":1}]}',
  '{"version":1,"agent":"claude","session":"s","notes":[3,{"at":9e15,"event":{"kind":"dance"}}]}',
])('is passed over when it holds %j', async (text) => {
  const { home, write, hook } = prepared();
  const window = await HeadlessWindow.open(home);
  await hook('turn-start');
  home.write(write([]), text);
  await hook('wait-start');
  await window.untilState('waiting');
});

it('is removed once it has been read and has rested for a minute', async () => {
  const { home, write, journals } = prepared();
  const then = new Date(Date.now() - 2 * MINUTE);
  fs.utimesSync(write([{ at: then.getTime() }], 'old'), then, then);
  write([{ at: Date.now() }], 'new');
  await HeadlessWindow.open(home);
  expect(journals()).toEqual(['claude.new.journal']);
});

it('with no editor, outlasts its session, and the oldest go past 200', () => {
  const { write, leave, journals } = prepared();
  for (let index = 0; index < 205; index += 1)
    fs.utimesSync(write([], `killed-${index}`), index + 1, index + 1);
  write([]);
  leave('turn-start', Date.now());
  expect(journals()).toHaveLength(200);
  expect(journals()).toEqual(expect.arrayContaining(['claude.s.journal', 'claude.killed-6.journal']));
  leave('session-end', Date.now());
  expect(journals()).toContain('claude.s.journal');
});
