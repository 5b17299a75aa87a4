import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { inboxFolder, keepOpen } from '../../agents/inbox/folder';
import { EventSender } from '../../agents/payloads/plugin-sender';
import { callHub } from '../../pets/ipc/client';
import { startWindowProcess } from '../support/hub';
import { sleep } from '../support/scratch';
import { posixIt, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const event = (kind, more = {}) => ({ agent: 'pi', session: 's', kind, ...more });

it('leaves what no hub takes in the inbox, with its times and in its order', async () => {
  const home = scratch();
  keepOpen(inboxFolder(home.machine));
  const sender = new EventSender(home.machine);
  const before = Date.now();
  for (let call = 0; call < 150; call += 1)
    sender.send(event('tool-start', { call: `${call}`, commandHash: call }));
  sender.send(event('wait-start', { call: 'w'.repeat(20_000) }));
  const after = Date.now();
  await sender.flush();
  const window = await HeadlessWindow.open(home);
  expect(window.saved).toMatchObject([{ state: 'waiting', process: { pid: process.pid } }]);
  expect(window.sessions[0].since).toSatisfy((since) => since >= before && since <= after);
  expect(window.saved[0].tools.slice(-2)).toMatchObject([
    { call: '148', tag: 148 },
    { call: '149', tag: 149 },
  ]);
});

it('writes nothing when OpenPets is gone', async () => {
  const home = scratch();
  const sender = new EventSender(home.machine);
  sender.send(event('wait-start'));
  await sender.flush();
  expect(home.names()).toEqual([]);
});

posixIt('loses and repeats nothing when the hub is stalled', async () => {
  const home = scratch();
  const hub = await startWindowProcess(home);
  const window = await HeadlessWindow.open(home);
  const sender = new EventSender(home.machine);
  hub.kill('SIGSTOP');
  sender.send(event('turn-start'));
  sender.send(event('wait-start', { call: 'c'.repeat(20_000) }));
  await sender.flush();
  hub.kill('SIGCONT');
  await window.untilState('waiting');
  // The hub has read its socket by the time that it answers a later call.
  expect((await callHub(home.machine, 'status', { details: true })).sessions).toMatchObject([
    { state: 'waiting' },
  ]);
  sender.send(event('wait-end', { call: 'c'.repeat(20_000) }));
  await window.untilState('thinking');
});

posixIt('loses nothing when the agent is too busy to hear that the hub took the first event', async () => {
  const home = scratch();
  const hub = await startWindowProcess(home);
  const window = await HeadlessWindow.open(home);
  const sender = new EventSender(home.machine);
  hub.kill('SIGSTOP');
  for (const kind of ['session-start', 'turn-start', 'wait-start']) sender.send(event(kind));
  await sleep(50);
  // Timers come before sockets in the turn after this one.
  await setImmediate();
  hub.kill('SIGCONT');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500);
  await window.untilState('waiting');
  expect(window.sessions).toMatchObject([{ state: 'waiting' }]);
});
