import { expect, it, onTestFinished, vi } from 'vitest';
import { EventSender } from '../../agents/payloads/plugin-sender';
import { MINUTE } from '../../pets/base/clock';
import { until } from '../support/scratch';
import { scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const event = (kind, more = {}) => ({ agent: 'pi', session: 's', kind, ...more });

it('keeps the latest events while there is no hub, and sends them in order by itself once there is', async () => {
  const home = scratch();
  const sender = new EventSender(home.machine);
  sender.send(event('turn-start', { session: 'crowded-out' }));
  for (let call = 0; call < 98; call += 1)
    sender.send(event('tool-start', { call: `${call}`, commandHash: call }));
  for (const kind of ['not-a-kind', 'wait-start']) sender.send(event(kind, { call: 'w' }));
  await sender.flush();
  const window = await HeadlessWindow.open(home);
  await window.untilState('waiting');
  expect(window.saved).toHaveLength(1);
  expect(window.saved[0].tools.slice(-2)).toMatchObject([
    { call: '96', tag: 96 },
    { call: '97', tag: 97 },
  ]);
});

it('drops what has waited longer than a reload takes', async () => {
  const home = scratch();
  const sender = new EventSender(home.machine);
  sender.send(event('turn-start', { session: 'stale' }));
  await sender.flush();
  vi.setSystemTime(Date.now() + MINUTE);
  onTestFinished(() => vi.useRealTimers());
  const window = await HeadlessWindow.open(home);
  sender.send(event('turn-start', { session: 'fresh' }));
  await until(() => window.sessions.length > 0);
  expect(window.sessions).toMatchObject([{ id: 'fresh' }]);
});
