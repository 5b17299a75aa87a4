import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { thisMachine } from '../../pets/base/machine';
import { findProgram } from '../../pets/base/programs';
import type { CodeServer } from './code-server';
import { CACHE } from './folders';

/** What was found or installed; else `missing` has the cause and the cure. */
type Provided<T> = T | { missing: string };

const CODE_SERVER_VERSION = '4.114.0';

export function firstOnPath(...names: string[]): string | undefined {
  return names.map((name) => findProgram(thisMachine(), name)).find(Boolean);
}

/** Whether it worked. */
export function installFromConda(prefix: string, packages: string[], flags: string[] = []): boolean {
  const conda = firstOnPath('micromamba', 'mamba', 'conda');
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
  return (
    conda !== undefined &&
    spawnSync(conda, [...args, ...flags, ...packages], { stdio: 'inherit' }).status === 0
  );
}

export function provideCodeServer(): Provided<CodeServer> {
  const prefix = path.join(CACHE, 'code-server');
  const entry = path.join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js');
  if (!existsSync(entry) && process.platform !== 'win32')
    installFromConda(prefix, [`code-server=${CODE_SERVER_VERSION}`]);
  if (!existsSync(entry))
    return {
      missing:
        'code-server could not be installed from conda-forge. Put micromamba on PATH (Linux or macOS), then run again.',
    };
  return { node: path.join(prefix, 'bin', 'node'), entry };
}

export async function provideDesktop(): Promise<Provided<{ executable: string }>> {
  const reachable = await fetch('https://update.code.visualstudio.com/api/releases/stable', {
    signal: AbortSignal.timeout(4000),
  }).catch(() => undefined);
  if (!reachable?.ok) return { missing: 'Desktop VS Code cannot be downloaded.' };
  return { executable: await downloadAndUnzipVSCode({ cachePath: path.join(CACHE, 'vscode') }) };
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
