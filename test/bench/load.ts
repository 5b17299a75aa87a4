import { once } from 'node:events';
import path from 'node:path';
import { bundle } from '../support/bundle';
import { discoveryOf, postHook } from '../support/hub';
import { sleep } from '../support/scratch';
import { HeadlessWindow } from '../support/window';
import { commandMedians, EMPTY_NODE, median, report, reportRatio } from './measure';

const SESSIONS = 100;
const WINDOWS = 10;
/** Sessions that are in a hook at the same moment. */
const AT_ONCE = 10;

export async function benchLoad(newHome) {
  const home = newHome();
  const outfile = path.join(home.root, 'hub.js');
  bundle({ entryPoints: [path.join(__dirname, 'loaded-hub.ts')], outfile });
  const hub = home.spawn(process.execPath, ['--expose-gc', outfile], {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  await once(hub, 'message');
  const windows = await Promise.all(
    Array.from({ length: WINDOWS - 1 }, (_, index) =>
      HeadlessWindow.open(home, { folders: [`/project/${index}`] }),
    ),
  );
  const discovery = discoveryOf(home);
  const send = (session, name, call) => {
    const payload = {
      hook_event_name: name,
      session_id: session,
      cwd: `/project/${session.at(-1)}`,
      tool_name: 'Bash',
      tool_input: { command: 'npm test' },
      tool_use_id: call,
    };
    return postHook(discovery, JSON.stringify(payload), { 'x-openpets-pid': process.pid });
  };

  async function round(name, events) {
    const before = windows[0].views;
    await Promise.all(
      Array.from({ length: AT_ONCE }, async (_, lane) => {
        const sessions = Array.from({ length: SESSIONS / AT_ONCE }, (_, index) => `${name}-${lane}-${index}`);
        for (let call = 0; call < events / SESSIONS / 2; call += 1) {
          for (const hook of ['PreToolUse', 'PostToolUse'])
            for (const session of sessions) await send(session, hook, String(call));
        }
        for (const session of sessions) await send(session, 'SessionEnd');
      }),
    );
    await sleep(1000);
    hub.send('figures');
    const [figures] = await once(hub, 'message');
    await sleep(100);
    return {
      ...figures,
      lost: events + SESSIONS - figures.events,
      cost: figures.cpuMs / events,
      views: windows[0].views - before,
    };
  }

  await round('warm-up', 10_000);
  const [tenth, full] = [await round('tenth', 10_000), await round('full', 100_000)];
  report('Events lost or out of order, of 100,000', full.lost + full.outOfOrder, '', 0);
  report(
    'CPU per event, 100,000 against 10,000',
    full.cost / tenth.cost,
    '×',
    1.2,
    `${(full.cost * 1000).toFixed(0)} µs`,
  );
  report(
    'Heap after the sessions end, 100,000 against 10,000',
    full.heap / tenth.heap,
    '×',
    1.1,
    `${(full.heap / 1e6).toFixed(1)} MB`,
  );
  report('Views per 1,000 events', full.views / 100, '');
  report('Longest block of the event loop', full.longestBlockMs, 'ms', 50);
  const { node } = commandMedians(home, { node: EMPTY_NODE });
  const code = (megabytes) => ({ content: 'const greeting = "hello";\n'.repeat(megabytes * 34_400) });
  const values = (megabytes) => ({ rows: Array(megabytes * 55_000).fill({ id: 1, at: 'x' }) });
  for (const [name, payload, limit] of [
    ['5 MB of code', code(5), 1.5],
    ['5 MB of small values', values(5), 1.5],
    ['31 MB of code', code(31)],
    ['31 MB of small values', values(31)],
  ]) {
    const blocks = [];
    for (let attempt = 0; attempt < 7; attempt += 1) {
      await postHook(discovery, JSON.stringify(payload));
      await sleep(20); // A block is only measured once the loop has turned again.
      hub.send('figures');
      blocks.push((await once(hub, 'message'))[0].longestBlockMs);
      await sleep(100);
    }
    reportRatio(`Block of the event loop by a payload with ${name}`, median(blocks), node, limit);
  }
}
