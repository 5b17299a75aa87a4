import { symlinkSync } from 'node:fs';
import { findShell } from '../../agents/launcher/hook-runner';
import { firstOnPath } from '../../extension/dev/provision';
import { providePowerShell } from './provision';
import { IS_WINDOWS } from './scratch';

export const powerShell = providePowerShell();

/** Git's on Windows, or MSYS2's under Wine. */
export const bashOf = ({ machine }) =>
  process.env.OPENPETS_TEST_BASH ?? findShell(machine, { shell: 'bash', payload: 'stdin' });

export const POSIX_SHELLS = ['dash', 'bash', 'zsh'].flatMap((name) => firstOnPath(name) ?? []);

/**
 * The machine for which to write Windows lines. Elsewhere, PowerShell and bash then find the `sh` launcher under the
 * batch file's name.
 */
export function asWindows(scratch, launcher = scratch.launcher) {
  if (IS_WINDOWS) return scratch.machine;
  symlinkSync(launcher, `${launcher}.cmd`);
  Object.assign(scratch.env, powerShell.env, { USERPROFILE: scratch.home });
  return { ...scratch.machine, platform: 'win32' };
}
