// A window in a process of its own, for tests that kill or freeze the hub. It prints a line once it is attached, and
// answers each line of input with the delays of the timers that are running.
import { createHook } from 'node:async_hooks';
import { thisMachine } from '../../pets/base/machine';
import { HeadlessWindow } from './window';

/** Node's HTTP server always has an interval. Ours is set to this, which is 24 days. */
const NEVER_MS = 2 ** 31 - 1;

const timers = new Map();
const watching = createHook({
  init: (id, type, _, timer) => type === 'Timeout' && timers.set(id, timer),
  destroy: (id) => timers.delete(id),
});
if (process.argv.includes('--timers')) watching.enable();

const window = new HeadlessWindow(thisMachine());
const first = window.model.changed.on(() => {
  first.dispose();
  console.log(window.link.isHub ? 'hub' : 'attached');
});
void window.link.connect();
process.stdin.on('data', () => {
  const delays = [...timers.values()].map(({ _idleTimeout }) => _idleTimeout);
  console.log(JSON.stringify(delays.filter((ms) => ms !== NEVER_MS)));
});
