// The hub's window in a process of its own. Each message from the parent is answered with the figures since the last.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { thisMachine } from '../../pets/base/machine';
import { HeadlessWindow } from '../support/window';

const window = new HeadlessWindow(thisMachine(), { keepsHistory: true });
const delays = monitorEventLoopDelay({ resolution: 1 });
const lastCalls = new Map();
let counts = { events: 0, outOfOrder: 0 };
let cpu = process.cpuUsage();

function count({ session, call, kind }) {
  counts.events += 1;
  if (kind === 'session-end') lastCalls.delete(session);
  if (!call) return;
  const position = Number(call) * 2 + Number(kind === 'tool-end');
  if (position !== (lastCalls.get(session) ?? -1) + 1) counts.outOfOrder += 1;
  lastCalls.set(session, position);
}

process.on('message', () => {
  const { user, system } = process.cpuUsage(cpu);
  const figures = { ...counts, cpuMs: (user + system) / 1000, longestBlockMs: delays.max / 1e6 };
  globalThis.gc();
  process.send({ ...figures, heap: process.memoryUsage().heapUsed });
  counts = { events: 0, outOfOrder: 0 };
  setTimeout(() => {
    delays.reset();
    cpu = process.cpuUsage();
  }, 20);
});

void window.link.connect().then(() => {
  window.onEachEvent(count);
  delays.enable();
  process.send({});
});
