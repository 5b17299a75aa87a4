// Runs before any package is installed, so it may only import Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** Runs a program with this terminal, and ends this process if it fails. */
export function runOrExit(program, args, options = {}) {
  const { status } = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (status !== 0) process.exit(status ?? 1);
}

export function hasPackages(folder, versions) {
  return Object.entries(versions).every(([name, version]) => {
    const manifest = path.join(folder, 'node_modules', name, 'package.json');
    return existsSync(manifest) && readJson(manifest).version === version;
  });
}

export function ensureDependencies() {
  if (hasPackages(ROOT, readJson(path.join(ROOT, 'package.json')).devDependencies)) return;
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  runOrExit('npm', args, { shell: process.platform === 'win32' });
}
