import { readdirSync, readFileSync, renameSync } from 'node:fs';
import path from 'node:path';
import { mapValues } from '../../pets/base/json';
import { Editor, provideEditor } from '../editor/editor';
import { runHook } from '../support/hooks';
import { sendEvent } from '../support/hub';
import { sleep } from '../support/scratch';
import { installedHook } from './commands';
import { commandMedians, EMPTY_NODE, median, percentile, reportRatio, required } from './measure';

const SAMPLE_MS = 12_000;
const SAMPLES = 3;

/** Of every process below this one: the editor, its extension host and the browser. Linux only. */
function cpuMs() {
  const read = (file) => {
    try {
      return readFileSync(file, 'utf8');
    } catch {
      return '';
    }
  };
  const tasksOf = (pid) => {
    try {
      return readdirSync(`/proc/${pid}/task`);
    } catch {
      return []; // It has just ended.
    }
  };
  const below = (pid) =>
    tasksOf(pid)
      .flatMap((task) => read(`/proc/${pid}/task/${task}/children`).match(/\d+/g) ?? [])
      .flatMap((child) => [child, ...below(child)]);
  const threads = below(process.pid).flatMap((pid) =>
    tasksOf(pid).map((task) => `/proc/${pid}/task/${task}/schedstat`),
  );
  return new Map(threads.map((file) => [file, Number.parseInt(read(file), 10) / 1e6 || 0]));
}

async function cpuPerSecond() {
  await sleep(2500);
  const before = cpuMs();
  await sleep(SAMPLE_MS);
  return (
    [...cpuMs()].reduce((sum, [thread, ms]) => sum + Math.max(0, ms - (before.get(thread) ?? 0)), 0) /
    (SAMPLE_MS / 1000)
  );
}

async function measureAnimation(home, window, stage) {
  let sessions = [];
  let opened = 0;
  const send = (session, kind, more = {}) =>
    sendEvent(home, kind, { session, project: `/${session}`, ...more });
  const show = async ({ count, isBusy, reducedMotion = 'no-preference', css = '' }) => {
    await window.page.emulateMedia({ reducedMotion });
    for (const session of sessions) await send(session, 'session-end');
    sessions = Array.from({ length: count }, () => `job-${++opened}`);
    for (const session of sessions) {
      await send(session, 'session-start');
      if (isBusy) await send(session, 'tool-start', { activity: 'editing' });
    }
    await stage.evaluate(
      `{ const sheet = new CSSStyleSheet(); sheet.replaceSync(${JSON.stringify(css)}); document.adoptedStyleSheets = [sheet]; }`,
    );
    await sleep(5000); // Their greetings.
    if ((await stage.locator('.actor').count()) !== Math.max(1, count))
      throw new Error('Not all are on stage.');
  };
  const css =
    '@keyframes play { to { transform: translateX(-75%) } } .sheet { animation: play 1s steps(6) infinite }';
  const scenes = {
    still: { count: 1, isBusy: true, reducedMotion: 'reduce' },
    steps: { count: 1, isBusy: true, reducedMotion: 'reduce', css },
    idle: { count: 1 },
    working: { count: 1, isBusy: true },
    eightIdle: { count: 8 },
    eightWorking: { count: 8, isBusy: true },
  };
  const samples = mapValues(scenes, () => []);
  for (let round = 0; round < SAMPLES; round += 1) {
    for (const [name, scene] of Object.entries(scenes))
      samples[name].push(await show(scene).then(cpuPerSecond));
  }
  const above = (name) => median(samples[name]) - median(samples.still);
  reportRatio('CPU above a still image, idle, against CSS steps()', above('idle'), above('steps'), 0.25);
  reportRatio('The same for eight that are idle', above('eightIdle'), above('steps'), 0.25);
  reportRatio('CPU above a still image, working, against CSS steps()', above('working'), above('steps'), 1);
  reportRatio(
    'CPU above a still image, eight working against one',
    above('eightWorking'),
    above('working'),
    2,
  );
  await show({ count: 0 });
}

async function measureLatency(home, window, stage, nodeMs) {
  await window.page.emulateMedia({ reducedMotion: 'no-preference' });
  await stage.evaluate(`{
    let pose;
    window.frameTimes = [];
    new MutationObserver(([{ target }]) => {
      if (pose !== (pose = target.dataset.reaction)) requestAnimationFrame(() => frameTimes.push(Date.now()));
    }).observe(document.querySelector('.actor'), { attributeFilter: ['data-reaction'] });
  }`);
  const hook = installedHook(home);
  const latencies = [];
  for (let call = 0; call < 65; call += 1) {
    const payload = {
      hook_event_name: 'PreToolUse',
      session_id: 's',
      tool_use_id: String(call),
      tool_name: 'Bash',
      tool_input: { command: call % 2 ? 'make' : 'npm test' },
    };
    const { stdout } = await home.run('bash', [
      '-c',
      `sleep 0.05; echo $EPOCHREALTIME; ${hook} < ${home.write('payload', payload)}`,
    ]);
    const start = Number(stdout) * 1000;
    await sleep(700);
    if (call >= 5) latencies.push((await stage.evaluate('frameTimes.at(-1)')) - start);
  }
  reportRatio('Hook start to a new frame, p95', percentile(latencies, 0.95), nodeMs, 2);
  reportRatio('Hook start to a new frame, median', median(latencies), nodeMs);
  await runHook(home, { hook_event_name: 'SessionEnd' });
}

/** Holds activation back until the editor is at rest, like the baseline, and then times loading the bundle and running it. */
async function measureActivation(home, editor, window) {
  const extensions = path.join(editor.profile, 'extensions');
  const dist = path.join(
    extensions,
    readdirSync(extensions).find((name) => name.includes('openpets')),
    'dist',
  );
  renameSync(path.join(dist, 'extension.js'), path.join(dist, 'timed.js'));
  home.write(
    path.join(dist, 'extension.js'),
    `exports.activate = (context) => void setTimeout(() => {
    let turnStart;
    setImmediate(() => (turnStart = performance.now()));
    const start = performance.now();
    const timed = require('./timed.js');
    const loaded = performance.now();
    timed.activate(context);
    exports.deactivate = timed.deactivate;
    const activated = performance.now();
    setImmediate(() => {
      const times = [activated - start, loaded - start, performance.now() - turnStart];
      require('node:fs').appendFileSync(${JSON.stringify(home.path('times'))}, JSON.stringify(times) + ' ');
    });
  }, 12000);`,
  );
  await window.command('View: Toggle Primary Side Bar Visibility');
  const baselines = [];
  for (let round = 0; round < 11; round += 1) {
    await window.reload();
    // The machine's speed drifts, so the baseline is taken beside each start.
    await sleep(1500);
    baselines.push(commandMedians(home, { node: EMPTY_NODE }, 10).node);
  }
  const nodeMs = median(baselines);
  const times = home
    .read('times')
    .trim()
    .split(' ')
    .map((pair) => JSON.parse(pair));
  reportRatio('Activation', median(times.map(([whole]) => whole)), nodeMs, 1.6);
  reportRatio(
    'Of that, reading, compiling and running the bundle',
    median(times.map(([, load]) => load)),
    nodeMs,
  );
  reportRatio(
    'The next turn, which sets up the link and the hub',
    median(times.map(([, , next]) => next)),
    nodeMs,
  );
}

export async function benchEditor(newHome) {
  const home = newHome();
  await home.configure('claude', '--global');
  const editor = await Editor.start(home, required(provideEditor()));
  const window = await editor.openWindow();
  const stage = await window.webview();
  await window.command('Notifications: Clear All Notifications');
  await sleep(20_000); // The editor's own start-up work.
  const { node } = commandMedians(home, { node: EMPTY_NODE });
  const only = process.env.BENCH_ONLY ?? 'latency animation activation';
  if (only.includes('latency')) await measureLatency(home, window, stage, node);
  if (only.includes('animation') && process.platform === 'linux') await measureAnimation(home, window, stage);
  if (only.includes('activation')) await measureActivation(home, editor, window);
}
