import { existsSync } from 'node:fs';
import { chmod, cp, mkdir, readdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { move } from '../../pets/base/held-open';
import { withLock } from '../../pets/base/lock';
import { type Machine, openPetsHome } from '../../pets/base/machine';
import { requireOwnHome } from '../../pets/base/own-home';
import { stagingOf } from '../../pets/base/replace-file';
import { compareVersions } from '../../pets/base/version';
import { inboxFolder, keepOpen } from '../inbox/folder';
import type { SetupEnv } from '../setup/scope';
import { readLine, writeIfChanged } from './own-files';
import { spellRuntimeForCmd } from './windows-runtime';

/** Written by the build: the name of this set of bundles (`<version>-<hash>`), then one file a line. */
const BUNDLE_LIST = 'runtime-files.txt';

export interface RuntimeSource {
  /** The folder of our bundles. */
  bundles: string;
  /** A program that runs them. */
  executable: string;
  /** An editor's runtime replaces the recorded one; whatever ran the CLI only fills a gap. */
  isEditor: boolean;
}

/** With the program that runs this process. */
export function ensureRuntime({ machine, bundles, isEditor = false }: SetupEnv): Promise<void> {
  return installRuntime(machine, { bundles, executable: process.execPath, isEditor });
}

/**
 * Copies the bundles to a path that survives updates of the extension and the editor. Each build has a folder of
 * its own, and `lib/current` switches to it in one rename. A newer release's copy is never replaced.
 */
export async function installRuntime(machine: Machine, source: RuntimeSource): Promise<void> {
  requireOwnHome(machine);
  const home = openPetsHome(machine);
  const lib = path.join(home, 'lib');
  await mkdir(lib, { recursive: true, mode: 0o700 });
  await mkdir(path.join(home, 'bin'), { recursive: true, mode: 0o700 });
  keepOpen(inboxFolder(machine));
  const [build = '', ...files] = (await readFile(path.join(source.bundles, BUNDLE_LIST), 'utf8'))
    .trim()
    .split('\n');

  await withLock(path.join(lib, 'current'), async () => {
    await recordExecutable(machine, lib, source);
    // For Git Bash, which knows the folder only by a path that Windows programs cannot use.
    if (machine.platform === 'win32') await writeIfChanged(path.join(lib, 'home'), `${home}\n`);
    const current = await readLine(path.join(lib, 'current'));
    const isWhole = (name: string, needed: string[]): boolean =>
      needed.every((file) => existsSync(path.join(lib, name, file)));
    const hasLauncher = existsSync(path.join(home, 'bin', 'openpets'));
    if (compareVersions(current, build) > 0 && isWhole(current, ['cli.js']) && hasLauncher) return;

    if (!isWhole(build, files))
      await copyBundles(source.bundles, [...files, BUNDLE_LIST], path.join(lib, build));
    await writeIfChanged(path.join(lib, 'current'), `${build}\n`);
    for (const extension of machine.platform === 'win32' ? ['', '.cmd'] : ['']) {
      const launcher = await readFile(path.join(source.bundles, `launcher${extension || '.sh'}`), 'utf8');
      const file = path.join(home, 'bin', `openpets${extension}`);
      await writeIfChanged(file, launcher, 0o700);
      // A sync tool or a restored backup can lose the mode.
      await chmod(file, 0o700);
    }
    // The build just replaced stays: a command that is starting may still load from it.
    if (current !== build) await removeBuildsExcept(lib, [build, current]);
  });
}

async function recordExecutable(
  machine: Machine,
  lib: string,
  { executable, isEditor }: RuntimeSource,
): Promise<void> {
  const file = path.join(lib, 'runtime');
  if (!isEditor && existsSync(await readLine(file))) return;
  await writeIfChanged(file, `${executable}\n`);
  if (machine.platform === 'win32')
    await writeIfChanged(`${file}.cmd`, await spellRuntimeForCmd(lib, executable));
}

async function copyBundles(from: string, files: string[], to: string): Promise<void> {
  const staging = stagingOf(to);
  try {
    await mkdir(staging, { recursive: true, mode: 0o700 });
    for (const file of files) await cp(path.join(from, file), path.join(staging, file));
    // Without this, a package.json in the user's home could make Node read the bundles as ES modules.
    await writeFileAtomic(path.join(staging, 'package.json'), '{ "type": "commonjs" }\n');
    await rm(to, { recursive: true, force: true });
    await move(staging, to);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

async function removeBuildsExcept(lib: string, kept: string[]): Promise<void> {
  const stale = (await readdir(lib)).filter((name) => /^\d/.test(name) && !kept.includes(name));
  await Promise.all(stale.map((name) => rm(path.join(lib, name), { recursive: true, force: true })));
}
