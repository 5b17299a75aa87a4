import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CACHE } from '../../extension/dev/folders';

/** Holds Wine, and the drive C: with all that runs on it. */
export const LAB = path.join(CACHE, 'windows');

/** Gives what the program prints, and throws with that when it fails. */
export function run(program, args, options = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  });
  if (status === 0) return stdout;
  throw new Error(`${program} ${args.join(' ')} failed:\n${error ?? ''}${stdout ?? ''}${stderr ?? ''}`);
}

/** Fills the folder once for each `contents`. What an interrupted run left is thrown away. */
export function provide(folder, contents, fill) {
  const stamp = path.join(folder, `.holds-${contents.replace(/[^\w.]+/g, '-').slice(0, 200)}`);
  if (existsSync(stamp)) return;
  console.log(`Installing ${contents}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(path.dirname(folder), { recursive: true });
  fill();
  writeFileSync(stamp, '');
}
