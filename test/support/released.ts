import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { ROOT } from '../../extension/dev/folders';
import { bundle } from './bundle';
import { until } from './scratch';

/** Release 0.1.0. */
export const RELEASED = '4451861';

/** Its source, for where there is no git. */
export const UNPACKED = '.cache/released';
const isUnpacked = existsSync(path.join(ROOT, UNPACKED));

export const hasReleased =
  isUnpacked || spawnSync('git', ['cat-file', '-e', `${RELEASED}^{commit}`], { cwd: ROOT }).status === 0;

/** A window of either release in a process of its own. It does what a message asks, and answers with what it shows. */
const WINDOW = `
import { HeadlessWindow } from './test/support/window';
const machine = { env: process.env, userHome: require('node:os').homedir(), platform: process.platform };
const window = new HeadlessWindow(machine, JSON.parse(process.argv[2]));
process.on('message', ({ send, close }) => {
  if (send) window.link.send(send);
  if (close) window.close();
  const { problem, rows, cast } = window.model;
  process.send({
    isHub: window.link.isHub,
    problem,
    rows: rows.map((row) => ({ ...row.session, ...row })),
    stage: cast.map(({ pet, pose }) => pet.id + ' ' + pose).join(),
    speech: window.speech,
    alerts: window.alerts,
    reveals: (window.reveals ?? window.summons).length,
  });
});
window.link.connect().then(() => process.send({}));`;

export function buildWindow(source, outfile) {
  bundle({ stdin: { contents: WINDOW, resolveDir: source }, outfile });
  return outfile;
}

export function unpackReleased(folder) {
  mkdirSync(folder);
  const archive = execFileSync('git', ['archive', RELEASED], { cwd: ROOT, maxBuffer: 2 ** 28 });
  execFileSync('tar', ['-xf', '-'], { cwd: folder, input: archive });
  return folder;
}

/** The release's window, CLI, plugins and launcher, from its source in git and without its art. */
export function buildReleased(folder) {
  const source = isUnpacked ? path.join(ROOT, UNPACKED) : unpackReleased(path.join(folder, 'source'));
  const dist = path.join(folder, 'dist');
  const scripts = { cli: 'extension/cli/main.ts', relay: 'agents/launcher/relay-main.ts' };
  const plugins = { 'plugin-pi': 'agents/pi/plugin.ts', 'plugin-opencode': 'agents/opencode/plugin.ts' };
  const common = { absWorkingDir: source, outdir: dist };
  bundle({ ...common, entryPoints: { ...scripts, launchers: 'agents/launcher/scripts.ts' } });
  bundle({ ...common, entryPoints: plugins, format: 'esm' });
  const { posixLauncher, windowsLauncher } = createRequire(dist)(path.join(dist, 'launchers.js'));
  const bundles = Object.keys({ ...scripts, ...plugins }).map((name) => `${name}.js`);
  const texts = {
    'launcher.sh': posixLauncher(),
    'launcher.cmd': windowsLauncher(),
    'runtime-files.txt': [`0.1.0-${RELEASED}`, ...bundles, 'launcher.sh', 'launcher.cmd'].join('\n'),
  };
  for (const [name, text] of Object.entries(texts)) writeFileSync(path.join(dist, name), text);
  return {
    cli: path.join(dist, 'cli.js'),
    window: buildWindow(source, path.join(folder, 'released-window.js')),
  };
}

export async function openWindow(scratch, bundle, report = {}) {
  const child = scratch.spawn(process.execPath, [bundle, JSON.stringify(report)], {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  await once(child, 'message');
  const ask = async (request = {}) => child.send(request) && (await once(child, 'message'))[0];
  const shows = (check) =>
    until(
      () => ask().then((shown) => check(shown) && shown),
      async () => `${check} in ${JSON.stringify(await ask())}`,
    );
  await shows(({ stage }) => stage);
  return { child, ask, shows };
}
