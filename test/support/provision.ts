import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { hasPackages } from '../../.ci/dependencies.mjs';
import { CACHE } from '../../extension/dev/folders';
import { firstOnPath, installFromConda, provideCodeServer } from '../../extension/dev/provision';
import { thisMachine } from '../../pets/base/machine';
import { windowsProgram } from '../../pets/base/programs';
import { IS_WINDOWS } from './scratch';

// Each of these gives what it found or installed, or `missing`: the cause and the cure.

export const NPM_FLAGS = ['--ignore-scripts', '--no-audit', '--no-fund', '--save-exact', '--loglevel=error'];

export function agentPackages(platform = process.platform, arch = process.arch) {
  const isWindows = platform === 'win32';
  const openCodeBuild = `${isWindows ? 'windows' : platform}-${arch}`;
  return {
    [`@anthropic-ai/claude-code-${platform}-${arch}`]: '2.1.358',
    [`opencode-${openCodeBuild}`]: isWindows ? '1.18.32' : '1.19.5',
    [`@opencode/cli-${openCodeBuild}`]: '2.2.5',
    '@earendil-works/pi-coding-agent': '1.10.0',
    '@google/gemini-cli': '0.72.0',
    '@qwen-code/qwen-code': '0.24.4',
    '@moonshot-ai/kimi-code': '2.1.0',
    ...(isWindows ? {} : { [`@kilocode/cli-${platform}-${arch}`]: '7.7.9' }),
    // Under Wine these two end before their first turn.
    ...(isWindows ? {} : { '@openai/codex': '0.177.3', '@github/copilot': '1.0.102' }),
  };
}

export function provideBrowser() {
  const find = () =>
    firstOnPath(
      process.env.CHROME_PATH ?? 'chromium',
      'google-chrome',
      'chromium-browser',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    );
  // Only root can install it without a password prompt, as in a container.
  if (!find() && process.getuid?.() === 0 && firstOnPath('apt-get')) {
    spawnSync('sh', ['-c', 'apt-get update -qq && apt-get install -qq -y chromium >/dev/null'], {
      stdio: 'inherit',
    });
  }
  return find()
    ? { browser: find() }
    : { missing: 'No Chromium or Chrome was found. Install one, or set CHROME_PATH.' };
}

/** With `only`, just the packages whose names hold it. Several agents need Node 22, which code-server brings. */
export function provideAgents(only = '') {
  if (IS_WINDOWS) return { missing: 'The real agents are driven through sh and tmux. Run this under WSL.' };
  const folder = path.join(CACHE, 'agents');
  const wanted = Object.entries(agentPackages()).filter(([name]) => name.includes(only));
  if (!hasPackages(folder, Object.fromEntries(wanted))) {
    mkdirSync(folder, { recursive: true });
    if (!existsSync(path.join(folder, 'package.json')))
      writeFileSync(path.join(folder, 'package.json'), '{}');
    const { status } = spawnSync(
      'npm',
      ['install', ...NPM_FLAGS, ...wanted.map((entry) => entry.join('@'))],
      {
        cwd: folder,
        stdio: 'inherit',
      },
    );
    if (status !== 0)
      return {
        missing: 'The agents could not be installed from npm. Check your connection, then run again.',
      };
  }
  const { node, missing } =
    Number.parseInt(process.versions.node, 10) >= 22 ? { node: process.execPath } : provideCodeServer();
  return { packages: path.join(folder, 'node_modules'), node, missing };
}

/** Windows has its own. Without conda, one on PATH will do. */
export function providePowerShell() {
  if (IS_WINDOWS) return { powerShell: windowsProgram(thisMachine(), 'powershell') };
  const prefix = path.join(CACHE, 'powershell');
  const own = path.join(prefix, 'bin', 'pwsh');
  const env = {
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
  };
  if (existsSync(own) || installFromConda(prefix, ['powershell=7.6.6']))
    return { powerShell: own, env: { ...env, DOTNET_ROOT: path.join(prefix, 'lib', 'dotnet') } };
  return firstOnPath('pwsh')
    ? { powerShell: firstOnPath('pwsh'), env }
    : {
        missing:
          'PowerShell could not be installed from conda-forge. Put micromamba or pwsh on PATH, then run again.',
      };
}

export function provideTmux() {
  return firstOnPath('tmux')
    ? {}
    : { missing: 'tmux is not installed. Install it with your package manager.' };
}

export function allOf(...provided) {
  return { ...Object.assign({}, ...provided), missing: provided.find(({ missing }) => missing)?.missing };
}
